// A game's own `larder`, which its build runs.
#include "formats.hpp"

#include <larder/command.hpp>

int main(int argc, char** argv) {
    const larder::CommandOptions game{.scanners = {grid_scanner()}, .cookers = {heights_cooker(), sheet_cooker()}};
    return larder::command_main(argc, argv, game);
}

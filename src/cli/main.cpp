#include <larder/command.hpp>

int main(int argc, char** argv) {
    return larder::command_main(argc, argv);
}

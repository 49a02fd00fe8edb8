// Draws and synthesises every picture and sound of the demo. Usage: larder_demo_generator demo/content
#include "generate.hpp"

#include <exception>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: larder_demo_generator FOLDER\n";
        return 2;
    }
    try {
        using namespace generate;
        for (const auto make : {draw_ships, draw_effects, draw_lettering, draw_skies, record_sounds, record_music}) {
            make(argv[1]);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

// A PhysicsFS game that reads through a Larder source. Usage: physfs_game MOD.zip
#include <larder/integrations/physfs.hpp>
#include <larder/zip.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::string path = argv[1];

    PHYSFS_init(argv[0]);
    const auto mounted = larder::physfs::mount(larder::open_zip(path));  // or open_pack, open_folder...
    if (!mounted) std::cerr << mounted.error().message() << '\n';
    PHYSFS_File* file = PHYSFS_openRead("maps/cave.tmx");  // the game's code, as it was

    if (file == nullptr) return 1;
    std::string text(static_cast<std::size_t>(PHYSFS_fileLength(file)), '\0');
    PHYSFS_readBytes(file, text.data(), text.size());
    PHYSFS_close(file);
    std::cout << text;

    for (const std::string& address : (*mounted)->take_changes()) std::cout << "Reload " << address << '\n';

    const bool unmounted = PHYSFS_unmount((*mounted)->name().c_str()) != 0;
    PHYSFS_deinit();
    return unmounted && text.starts_with("<map") ? 0 : 1;
}

#include "cli/parameters.hpp"

namespace larder::internal::cli {
namespace {

Parameter site_operand() {
    return path_operand(&Arguments::path, "SITE|URL", "The folder that \"publish\" wrote, or where it is served");
}

Command keygen_command() {
    return {"keygen",
            "Make the keys that sign releases",
            "Writes larder.key to sign with, spare.key to keep offline in case the first is lost or stolen, and "
            "public.txt for the game. It never replaces a key.",
            {"larder keygen -o keys"},
            {output_option("DIR", "The folder for the three files"), json_option()},
            run_keygen};
}

Command publish_command() {
    return {"publish",
            "Make a pack the newest release of a site",
            "Adds the pack, patches from earlier releases and a signed head to a folder that any static host can "
            "serve, and says what players will download. Keep the folder: it is the record of what was published. "
            "Upload the head last.",
            {"larder publish build/pack -o site --key keys/larder.key --shipped",
             "larder publish build/pack -o site --key keys/larder.key --channel beta"},
            {path_operand(&Arguments::path, "PACK", "The pack, as a folder or as one file"),
             output_option("SITE", "The folder of the site"),
             {&Arguments::key, "--key", "", "FILE", "The private key to sign with", true, true},
             channel_option(),
             flag_option(&Arguments::shipped, "--shipped", "It ships with the game: always give it a patch"),
             {&Arguments::keep, "--keep", "", "N", "How many other earlier releases get a patch: 3 by default"},
             {&Arguments::forget, "--forget", "", "N", "Stop keeping release N, even if it was shipped"},
             {&Arguments::min_release, "--min-release", "", "N", "Number the release at least N, after losing a site"},
             jobs_option(),
             json_option()},
            run_publish};
}

Command fetch_command() {
    return {
        "fetch",
        "Get a site's newest release, as the pack to ship",
        "Checks every byte against the signature, and leaves out the on-demand bundles. The pack knows which "
        "release it is. Fetching into the same folder again keeps the bundles that did not change.",
        {"larder fetch site -o game/pack --trust keys/public.txt",
         "larder fetch https://cdn.example.com/game -o pack --trust public.txt --all"},
        {site_operand(), output_option("PACK", "The folder of the pack"), trust_option(true), channel_option(),
         flag_option(&Arguments::all, "--all", "Take the on-demand bundles too"),
         flag_option(&Arguments::stable_names, "--stable-names", "Name bundles without hashes, for a store's patcher"),
         json_option()},
        run_fetch};
}

Command update_command() {
    return {
        "update",
        "Update a shipped pack as a player's game would",
        "Downloads the newest release into DIR, and only reads the pack. If it is interrupted, the next run goes "
        "on from there. Give other commands --updates DIR to see the result.",
        {"larder update site --shipped pack --updates saved --trust public.txt",
         "larder update site --shipped pack --updates saved --trust public.txt --dry-run"},
        {site_operand(),
         {&Arguments::shipped_pack, "--shipped", "", "PACK", "The pack that the game ships, if it ships one", false,
          true},
         {&Arguments::updates, "--updates", "", "DIR", "The player's folder of downloads", true, true},
         trust_option(true),
         channel_option(),
         flag_option(&Arguments::dry_run, "--dry-run", "Only say what it would download"),
         flag_option(&Arguments::all, "--all", "Then download and pin the on-demand bundles too"),
         {&Arguments::rate_limit, "--limit-rate", "", "SIZE", "The most to download in a second, such as 500K or 2M"},
         json_option()},
        run_update};
}

}  // namespace

std::vector<Command> site_commands() {
    return {keygen_command(), publish_command(), fetch_command(), update_command()};
}

}  // namespace larder::internal::cli

# Fish completion for larder.

# Whether the first word after "larder" is one of the arguments.
function __larder_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

set -l first 'test (count (commandline -opc)) = 1'
set -l wanted "$first; or __larder_runs help"
complete -c larder -f -n $wanted -a pack -d 'Build or update a pack'
complete -c larder -f -n $wanted -a ls -d 'List assets, bundles and edges'
complete -c larder -f -n $wanted -a load -d 'Load assets as a game would, then release them'
complete -c larder -f -n $wanted -a extract -d 'Write assets out as files'
complete -c larder -f -n $wanted -a verify -d 'Check every byte and edge'
complete -c larder -f -n $wanted -a why -d 'Show the chains that bring an asset in'
complete -c larder -f -n $wanted -a dups -d 'Find the same content held more than once'
complete -c larder -f -n $wanted -a diff -d 'Show what changed, and what a player would download'
complete -c larder -f -n $wanted -a graph -d 'Print the dependency graph for Graphviz'
complete -c larder -f -n $wanted -a report -d 'Write a page to explore'
complete -c larder -f -n $wanted -a keygen -d 'Make the keys that sign releases'
complete -c larder -f -n $wanted -a publish -d 'Make a pack the newest release of a site'
complete -c larder -f -n $wanted -a fetch -d 'Get the newest release of a site, as the pack to ship'
complete -c larder -f -n $wanted -a update -d 'Update a shipped pack as a game would'

complete -c larder -s h -l help -d 'Show help'
complete -c larder -n $first -l version -d 'Show the version'
complete -c larder -n '__larder_runs pack ls load extract verify why dups diff graph keygen publish fetch update' -l json -d 'Print JSON'
complete -c larder -n '__larder_runs pack extract report keygen publish fetch' -s o -l output -r -d 'Where to write'
complete -c larder -n '__larder_runs pack verify' -l strict -d 'Fail on any warning'
complete -c larder -n '__larder_runs pack' -l codec -x -a 'zstd lz4 none' -d 'How to compress'
complete -c larder -n '__larder_runs pack publish' -s j -l jobs -x -d 'Threads to use'
complete -c larder -n '__larder_runs pack' -l config -r -d 'Read this in place of larder.toml'
complete -c larder -n '__larder_runs pack' -l one-file -d 'Write the pack as one file'
complete -c larder -n '__larder_runs pack ls load verify' -l base -r -d 'What this is a mod of'
complete -c larder -n '__larder_runs why' -l limit -x -d 'The most chains to show, or 0 for all'
complete -c larder -n '__larder_runs graph' -l bundles -d 'Draw only the bundles'
complete -c larder -n '__larder_runs pack' -l force -d 'Rebuild a pack that another tool made'
complete -c larder -n '__larder_runs ls load extract verify why dups diff graph report update' -l updates -r -d 'The folder of downloads'
complete -c larder -n '__larder_runs verify fetch update' -l trust -r -d 'The public keys that may have signed the site'
complete -c larder -n '__larder_runs verify publish fetch update' -l channel -x -d 'The channel'
complete -c larder -n '__larder_runs publish' -l key -r -d 'The private key to sign with'
complete -c larder -n '__larder_runs publish' -l shipped -d 'Always give this release a patch'
complete -c larder -n '__larder_runs publish' -l keep -x -d 'How many other releases get a patch'
complete -c larder -n '__larder_runs publish' -l forget -x -d 'Stop keeping this release'
complete -c larder -n '__larder_runs publish' -l min-release -x -d 'The lowest number for the release'
complete -c larder -n '__larder_runs fetch update' -l all -d 'Take the on-demand bundles too'
complete -c larder -n '__larder_runs fetch' -l stable-names -d 'Name bundles without hashes'
complete -c larder -n '__larder_runs update' -l shipped -r -d 'The pack that the game ships'
complete -c larder -n '__larder_runs update' -l dry-run -d 'Only say what it would download'
complete -c larder -n '__larder_runs update' -l limit-rate -x -d 'The most to download in a second'

set -l cooks '__larder_runs pack ls load extract verify why dups diff graph report'
complete -c larder -n $cooks -l platform -x -d 'Use the cook tables for this platform'
complete -c larder -n $cooks -l allow-run -d 'Let larder.toml start programs'
complete -c larder -n $cooks -l cook-cache -r -d 'Where to keep what is cooked: a folder or a URL'

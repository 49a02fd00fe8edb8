#!/bin/sh
# usage: link-with-lld.sh CLANG G++ ARGUMENT...
# Links what MinGW's g++ would, against the same libraries.
clang=$1
libraries=$(dirname "$("$2" -print-libgcc-file-name)")
shift 2
exec "$clang" --target=x86_64-w64-mingw32 -fuse-ld=lld "-L$libraries" "$@" -pthread -Wno-unused-command-line-argument

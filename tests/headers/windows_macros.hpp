#pragma once

// The macros of <windows.h> that most often break other headers, as a game sees them without NOMINMAX. MinGW leaves
// out the first two, and other systems have none.

#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define pascal
#define cdecl
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define VOID void
#define ERROR 0
#define DELETE 0x10000
#define IGNORE 0
#define INFINITE 0xFFFFFFFF
#define ABSOLUTE 1
#define RELATIVE 2
#define OPAQUE 2
#define TRANSPARENT 1
#define Yield()
// These only rename, which breaks linking and not compiling. Here they are made to break both.
#define CopyFile 0
#define CreateDirectory 0
#define CreateFile 0
#define DeleteFile 0
#define DrawText 0
#define FindResource 0
#define FormatMessage 0
#define GetClassName 0
#define GetCurrentTime 0
#define GetJob 0
#define GetMessage 0
#define GetObject 0
#define LoadBitmap 0
#define LoadImage 0
#define LoadString 0
#define MoveFile 0
#define PlaySound 0
#define ReplaceFile 0
#endif

#undef min
#undef max
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

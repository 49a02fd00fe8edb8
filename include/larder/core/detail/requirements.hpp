#pragma once

// Apple's systems supply std::pmr from these versions on. A program for an older one would link, and die at launch.
#if (defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) &&   \
     __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 140000) ||  \
    (defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__) &&  \
     __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ < 170000) || \
    (defined(__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__) && __ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__ < 170000)
#error "Larder needs macOS 14, iOS 17 or tvOS 17. Raise the deployment target (CMAKE_OSX_DEPLOYMENT_TARGET)."
#endif

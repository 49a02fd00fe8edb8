include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)

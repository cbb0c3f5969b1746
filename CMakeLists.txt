cmake_minimum_required(VERSION 3.25)
project(stridelab VERSION 0.1.0 LANGUAGES CXX)

option(STRIDELAB_TESTS "Build the unit tests (needs Catch2)" OFF)
option(STRIDELAB_PCH "Precompile the standard headers" OFF)
set(STRIDELAB_HEADERS "" CACHE PATH "Folder with the header-only dependencies")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/optimization.cmake)
include(cmake/embed_python.cmake)
include(cmake/layer.cmake)

add_subdirectory(tensor)
add_subdirectory(ui)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
elseif(STRIDELAB_TESTS)
  add_subdirectory(tests/unit)
endif()

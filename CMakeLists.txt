cmake_minimum_required(VERSION 3.25)
project(seamlint VERSION 0.1.0 DESCRIPTION "A linter for the faults that live between files" LANGUAGES C CXX)

option(SEAMLINT_TESTS "Build the tests and the programs that they drive" ON)
option(SEAMLINT_UNITY "Compile each folder as one unit, which is much faster from scratch" ON)
option(SEAMLINT_WERROR "Treat compiler warnings as errors" OFF)
option(SEAMLINT_FUZZ "Build seamlint-fuzz, and instrument our code for it; needs Clang" OFF)
set(SEAMLINT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/dependencies.cmake)
include(cmake/grammars.cmake)
include(cmake/targets.cmake)

file(GLOB_RECURSE folders CONFIGURE_DEPENDS adapters/CMakeLists.txt base/CMakeLists.txt cli/CMakeLists.txt
     engine/CMakeLists.txt)
foreach(list_file IN LISTS folders)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

include(cmake/install.cmake)

if(SEAMLINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench/engine)
endif()

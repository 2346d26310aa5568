# `seamlint-clang` needs only libclang's headers to build, and loads the library when it runs.
file(GLOB llvm_folders /usr/lib/llvm-19 /usr/lib/llvm-2[0-9] /usr/lib64/llvm[12][0-9] /opt/homebrew/opt/llvm /usr/local/opt/llvm)
find_path(CLANG_C_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include)
if(NOT CLANG_C_INCLUDE_DIR)
  message(STATUS "clang-c/Index.h was not found, so this build cannot read C and C++ headers")
  return()
endif()

seamlint_folder(USES adapters/api/cpp LINKS ${CMAKE_DL_LIBS})
target_include_directories(seamlint_adapters_api_cpp_clang SYSTEM PUBLIC ${CLANG_C_INCLUDE_DIR})
cmake_path(GET CLANG_C_INCLUDE_DIR PARENT_PATH llvm_folder)
target_compile_definitions(seamlint_adapters_api_cpp_clang PRIVATE SEAMLINT_LLVM_FOLDER="${llvm_folder}")

# With a codec of its own it needs nothing else of the adapters, whose libraries are slow to load.
add_executable(seamlint-clang main.cpp ${PROJECT_SOURCE_DIR}/adapters/core/repo/codec.cpp)
target_link_libraries(seamlint-clang PRIVATE seamlint_adapters_api_cpp_clang)
target_link_options(seamlint-clang PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
seamlint_options(seamlint-clang)
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL add_dependencies seamlint seamlint-clang)

// Targets that give the same bytes to each reader of one family of files.
#pragma once

#include <string>

namespace seamlint::fuzz {

bool read_imports(const std::string& bytes);
bool read_prose(const std::string& bytes);
bool read_tasks(const std::string& bytes);
bool read_package_files(const std::string& bytes);
bool read_build_files(const std::string& bytes);
bool read_python(const std::string& bytes);

}  // namespace seamlint::fuzz

// Inputs that use most of each syntax.
#pragma once

#include <string>
#include <vector>

namespace seamlint::fuzz {

using Seeds = std::vector<std::string>;

Seeds query_seeds();
Seeds schema_seeds();
Seeds dockerfile_seeds();
Seeds makefile_seeds();
Seeds range_seeds();
Seeds glob_seeds();
Seeds case_seeds();
Seeds cache_entry_seeds();
Seeds cache_pack_seeds();
Seeds git_index_seeds();
Seeds document_seeds();
Seeds script_seeds();
Seeds template_seeds();
Seeds import_seeds();
Seeds prose_seeds();
Seeds task_seeds();
Seeds package_seeds();
Seeds build_seeds();
Seeds python_seeds();

}  // namespace seamlint::fuzz

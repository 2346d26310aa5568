#pragma once

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"

// A file parsed once for all adapters. One that cannot be read or parsed gets a notice and has a `problem`.
namespace seamlint {

const Document& yaml_of(const File& file);
const Document& toml_of(const File& file);
const Document& json_of(const File& file);
const Document& ini_of(const File& file);
const Document& dotenv_of(const File& file);
const Document& xml_of(const File& file);
const Document& hcl_of(const File& file);

}  // namespace seamlint

#pragma once

#include <filesystem>

namespace seamlint::driver {

/// Writes a Python adapter with a function for each field of a schema, and the module that speaks the
/// protocol, beside the schema. Throws `Error` rather than replace an adapter.
void write_adapter_stub(const std::filesystem::path& schema_file);

}  // namespace seamlint::driver

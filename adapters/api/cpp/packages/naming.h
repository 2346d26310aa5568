#pragma once

#include <string_view>

// What the names of files and declarations say by convention.
namespace seamlint::cpp {

bool is_header_path(std::string_view path);
/// By its suffix. A `.h` may be either.
bool is_cpp_header_path(std::string_view path);
bool is_cpp_source_path(std::string_view path);

/// These look at every folder of `path`, and the first at its stem too. It must be relative to the library.
bool is_private_path(std::string_view path);
bool is_vendored_path(std::string_view path);
/// Tests, examples, tools and vendored code.
bool is_auxiliary_path(std::string_view path);

/// A system header that only another operating system has.
bool is_other_platform_header(std::string_view name);
/// One that the system's own headers include.
bool is_c_library_header(std::string_view name);

bool is_hidden_scope(std::string_view scope);
/// A name such as `SHOP_VERSION_1_2` or `shop_init_1_2_0`, which each release replaces.
bool is_version_stamped(std::string_view name);
/// Many a real field is called `padding`, so such a name counts only for an array or a bit field, or with a
/// number.
bool is_reserved_field(std::string_view name, bool has_width);
/// `shop_state_internal` or `shop-private`.
bool has_hidden_suffix(std::string_view name);
/// `*_COUNT`, `*_MAX`, `*_LAST`, `*_NUM_*` and their like.
bool is_sentinel_name(std::string_view name);

}  // namespace seamlint::cpp

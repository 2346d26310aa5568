#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/package/package.h"

// From the specifiers of JavaScript and TypeScript to files and packages.
namespace seamlint::imports {

/// `@scope/name` of `@scope/name/sub`. Empty for what no package could be called, such as `./a`, `#a` and
/// `a:b`.
std::string_view npm_name_of(std::string_view specifier);

/// The first package of the tree with this name, or null.
const manifest::Manifest* npm_package_named(const Repo& repo, std::string_view name);

/// Whether Node has it, or a program that runs the package's code gives it to that code.
bool is_host_module(const manifest::Manifest* package, std::string_view specifier);

/// Whether a bundler's or test runner's configuration, an import map or a `declare module` gives the name a
/// meaning.
bool is_alias(const File& importer, std::string_view specifier);

/// The tracked file for `path`, with the endings and `index` files that Node and TypeScript try. Or null.
const File* find_script(const Repo& repo, std::string_view path);

/// The tracked source of a path that a build of the package writes. Or null.
const File* source_of_output(const manifest::Manifest& package, std::string_view path);

/// The bundlers that the package's scripts run or its files load; without a `build` script, also those of its
/// root.
std::vector<std::string> bundlers_of(const manifest::Manifest& package);
/// Whether the configuration of the package or of its root keeps a name out of the bundle.
bool is_external(const manifest::Manifest& package, std::string_view name);

}  // namespace seamlint::imports

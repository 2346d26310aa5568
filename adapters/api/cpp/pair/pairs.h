#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/api/cpp/types/types.h"

// What corresponds to what in two versions of a library.
namespace seamlint::cpp_api {

/// What became of a name.
enum class Status : std::uint8_t {
  found,
  missing,
  /// Declared, but not by way of the header that it was in.
  out_of_reach,
  /// Only in code that the preprocessor leaves out.
  opt_in,
  /// The class or header around it is gone.
  scope_missing,
  /// The compiler, a system header or the build supplies it.
  supplied,
  undecided,
};

std::string_view name_of(Status status);

struct ParameterPair {
  std::size_t position = 0;
  const cpp::Parameter* old_parameter = nullptr;
  const cpp::Parameter* new_parameter = nullptr;
  TypePair type;
};

/// Two declarations side by side.
struct DeclarationPair {
  const cpp::Entity* old_entity = nullptr;
  const cpp::Entity* new_entity = nullptr;
  /// The type, or a function's result. Absent unless both have one.
  std::optional<TypePair> type;
  /// Those that both have.
  std::vector<ParameterPair> parameters;
};

/// A call of an old function with arguments of its own parameters' types.
struct Call {
  std::size_t argument_count = 0;
  const cpp::Entity* target = nullptr;
  /// Overloads that suit the call as well as the old function, and as `target`.
  std::vector<const cpp::Entity*> old_rivals;
  std::vector<const cpp::Entity*> new_rivals;
};

struct ItemPair;

struct TraitPair {
  const ItemPair* item = nullptr;
  std::string_view name;
  Truth held = Truth::unknown;
  Truth holds = Truth::unknown;
};

struct AncestorPair {
  const ItemPair* item = nullptr;
  const cpp::Base* base = nullptr;
  Truth is_kept = Truth::unknown;
};

/// The definitions behind a class's or enum's name.
struct ClassPair {
  const cpp::Entity* old_tag = nullptr;
  const cpp::Entity* new_tag = nullptr;
  std::vector<TraitPair> traits;
  std::vector<AncestorPair> ancestors;
  /// Spelled with the new version's names.
  std::vector<std::string> new_pure_virtuals;
  std::size_t old_ancestor_count = 0;
  std::size_t new_ancestor_count = 0;
};

struct SymbolPair;

/// A name of one version, and what it stands for in the other.
struct ItemPair : DeclarationPair {
  const cpp::Item* item = nullptr;
  Status status = Status::missing;
  cpp::Access new_access = cpp::Access::public_access;
  /// Whether a function has kept its parameters and qualifiers exactly.
  Truth has_same_signature = Truth::unknown;
  std::vector<Call> calls;
  std::optional<ClassPair> definition;
  const SymbolPair* symbol = nullptr;
};

/// What compiled programs call or read in the library, and the new declaration that supplies it.
struct SymbolPair : DeclarationPair {
  const ItemPair* item = nullptr;
  /// False if the new headers may declare it where they could not be read.
  bool is_decided = true;
};

struct BasePair {
  const cpp::Entity* old_tag = nullptr;
  const cpp::Base* old_base = nullptr;
  const cpp::Base* new_base = nullptr;
};

/// A class or enum whose layout compiled programs depend on.
struct LayoutPair {
  const cpp::Entity* old_tag = nullptr;
  const cpp::Entity* new_tag = nullptr;
  std::vector<DeclarationPair> fields;
  std::vector<BasePair> bases;
  /// Both spelled with the new version's names.
  std::vector<std::string> old_slots;
  std::vector<std::string> new_slots;
};

/// Whether C++ users see a function as `extern "C"`.
struct LinkagePair {
  std::string name;
  bool was_c = false;
  bool is_c = false;
};

struct HeaderPair {
  const cpp::Api* old_api = nullptr;
  const cpp::Api* new_api = nullptr;
  const cpp::Header* old_header = nullptr;
  const cpp::Header* new_header = nullptr;

  bool adds_error_directive() const;
  bool drops_include() const;
  bool drops_linkage_mark() const;
  /// These three each cost a parse.
  bool old_compiles_alone() const { return old_api->compiles_alone(*old_header); }
  Truth new_compiles_alone() const;
  std::vector<LinkagePair> linkages() const;
};

}  // namespace seamlint::cpp_api

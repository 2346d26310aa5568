#pragma once

#include <deque>

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/pair/pairs.h"
#include "adapters/api/cpp/pair/renames.h"

namespace seamlint::cpp_api {

DeclarationPair pair_declarations(const cpp::Entity& old_entity, const cpp::Entity& new_entity,
                                  const Renames& renames);

/// Picks the function that an old one has become among the overloads of its name, and resolves its calls.
class Overloads {
 public:
  /// `siblings` is the old function's own overload set.
  Overloads(const cpp::Entity& function, const std::vector<cpp::Found>& siblings,
            const std::vector<cpp::Found>& candidates, const Renames& renames);

  /// The same signature, else one that takes the same calls, else the nearest new one. Null if there is none.
  const cpp::Found* counterpart() const { return counterpart_; }
  Truth has_same_signature() const;
  std::vector<Call> calls() const;

 private:
  Truth same_signature(const cpp::Entity& old_function, const cpp::Entity& candidate) const;
  bool is_taken(const cpp::Entity& candidate) const;
  bool serves(const cpp::Entity& candidate, std::size_t argument_count) const;
  bool takes_unconverted(const cpp::Entity& candidate, std::size_t argument_count) const;
  const cpp::Found* choose() const;

  const cpp::Entity& function_;
  const std::vector<cpp::Found>& siblings_;
  const std::vector<cpp::Found>& candidates_;
  const Renames& renames_;
  const cpp::Found* counterpart_ = nullptr;
};

/// Adds the operators that take the same operands in the other form: free for a member, and member for a free
/// one. They are rewritten to the form of `function`, and kept in `rewritten`.
void add_other_operator_forms(const cpp::Entity& function, const std::string& name, const cpp::Api& api,
                              const Renames& renames, std::deque<cpp::Entity>& rewritten,
                              std::vector<cpp::Found>& candidates);

}  // namespace seamlint::cpp_api

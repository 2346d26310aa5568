#pragma once

#include <set>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "adapters/sources/helm/reads/shapes.h"
#include "adapters/sources/helm/template/evaluator.h"

namespace seamlint::helm {

/// An `include` or `template` with a name that is written out.
struct TemplateCall {
  Span span;
  std::string name;
  Truth is_defined = Truth::unknown;
};

/// Takes all branches of templates, and notes in `Things` what they read.
class Walk {
 public:
  Walk(Heap& heap, Things& things, const Definitions& definitions)
      : heap_(heap), things_(things), definitions_(definitions) {}

  /// What it prints is read whole.
  void run(const Definition& definition, const Shape& dot);
  bool has_run(const Definition& definition) const { return reached_.contains(&definition); }

  /// What `.Values` stands for on something that is not known to have any.
  Shape fallback_values;
  /// Where calls are noted. May be null.
  std::vector<TemplateCall>* calls = nullptr;
  /// What is given to `tpl` as its dot.
  Shape text_contexts;

 private:
  struct Frame {
    const Definition* definition = nullptr;
    const Statement* statement = nullptr;
    std::vector<Shape> variables;
  };

  Span here() const { return frame_.definition->place(frame_.statement->begin, frame_.statement->end); }
  void walk(const Block& block, const Shape& dot);
  void walk_loop(const Statement& loop, const Shape& dot);
  void store(const Pipeline& pipeline, std::size_t slot, const Shape& value);
  Shape shape_of(const Pipeline& pipeline, const Shape& dot, bool stores = true);
  Shape shape_of(Command command, const Shape& dot, const Shape* piped);
  Shape call(Command command, const std::vector<Shape>& arguments);
  Shape look_up(std::string_view function, const std::vector<Shape>& arguments);
  Shape build(std::string_view function, const std::vector<Shape>& arguments);
  Shape concatenate(std::string_view function, const std::vector<Shape>& arguments);
  void include(Command command, const Shape& name, const Shape& dot);
  void note_change(bool has_changed);

  Heap& heap_;
  Things& things_;
  const Definitions& definitions_;
  Frame frame_;
  std::vector<const Definition*> running_;
  std::unordered_set<const Definition*> reached_;
  /// The calls that would find nothing new, until a map is changed.
  std::set<std::pair<const Definition*, Shape>> done_;
  std::set<std::pair<const Operand*, std::string_view>> noted_;
  std::size_t changes_ = 0;
};

}  // namespace seamlint::helm

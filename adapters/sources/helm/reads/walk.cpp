#include "adapters/sources/helm/reads/walk.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// The first column of its row in the table, or nothing.
std::string_view way_of(const Function& function) {
  static const auto ways = [] {
    std::unordered_map<std::string_view, std::string_view> all;
    for (const auto& row : embedded_table("adapters/sources/helm/reads/helm-function-reads.tsv")) {
      for (const std::string_view name : split_words(row[1])) all.emplace(name, row[0]);
    }
    return all;
  }();
  const auto found = ways.find(function.name);
  return found == ways.end() ? std::string_view() : found->second;
}

/// A string, or `print` of strings and `.Template.BasePath`.
bool is_written_out(const Operand& name) {
  if (name.kind != Operand::Kind::pipeline)
    return name.kind == Operand::Kind::constant || (!name.fields.empty() && name.fields.back() == "BasePath");
  const Command command = name.pipeline->commands.back();
  return name.pipeline->commands.size() == 1 && command[0].kind == Operand::Kind::function &&
         std::ranges::all_of(command.subspan(1), is_written_out);
}

std::optional<std::string_view> literal_in(const Shape& shape) {
  return shape.size() == 1 ? shape[0]->literal : std::nullopt;
}

}  // namespace

void Walk::run(const Definition& definition, const Shape& dot) {
  if (std::ranges::count(running_, &definition) > 1) return things_.read_whole(dot);
  if (!done_.emplace(&definition, dot).second) return;
  heap_.spend(definition.slots + running_.size());
  reached_.insert(&definition);
  running_.push_back(&definition);
  Frame outer = std::exchange(frame_, {&definition, nullptr, std::vector<Shape>(definition.slots)});
  frame_.variables[0] = dot;
  walk(definition.body, dot);
  frame_ = std::move(outer);
  running_.pop_back();
}

void Walk::walk(const Block& block, const Shape& dot) {
  const Heap::Level level(heap_);
  for (const Statement& statement : block.statements()) {
    frame_.statement = &statement;
    if (statement.pipeline == nullptr) continue;
    if (statement.kind == Statement::Kind::range) {
      walk_loop(statement, dot);
      continue;
    }
    const Shape value = shape_of(*statement.pipeline, dot);
    if (statement.branches != nullptr) {
      walk(statement.branches[0], statement.kind == Statement::Kind::with ? value : dot);
      walk(statement.branches[1], dot);
    } else if (statement.pipeline->slots.empty()) {
      things_.read_whole(value);
    }
  }
}

void Walk::walk_loop(const Statement& loop, const Shape& dot) {
  const Shape item = things_.field(shape_of(*loop.pipeline, dot, false), any_key, here());
  // What one turn assigns, the next may read.
  const std::size_t changes = changes_;
  for (int turn = 0; turn == 0 || (turn == 1 && changes_ != changes); ++turn) {
    for (const std::size_t& slot : loop.pipeline->slots)
      store(*loop.pipeline, slot, &slot == &loop.pipeline->slots.back() ? item : things_.other());
    walk(loop.branches[0], item);
  }
  walk(loop.branches[1], dot);
}

void Walk::store(const Pipeline& pipeline, std::size_t slot, const Shape& value) {
  Shape& variable = frame_.variables[slot];
  if (!pipeline.is_assignment) variable.clear();
  const std::size_t size = variable.size();
  heap_.spend(size + value.size());
  unite(variable, value);
  if (pipeline.is_assignment && variable.size() != size) ++changes_;
}

void Walk::note_change(bool has_changed) {
  if (!has_changed) return;
  ++changes_;
  done_.clear();
}

Shape Walk::shape_of(const Pipeline& pipeline, const Shape& dot, bool stores) {
  const Heap::Level level(heap_);
  Shape value;
  for (const Command& command : pipeline.commands)
    value = shape_of(command, dot, &command == pipeline.commands.data() ? nullptr : &value);
  for (const std::size_t slot : pipeline.slots) {
    if (stores) store(pipeline, slot, value);
  }
  return value;
}

Shape Walk::shape_of(Command command, const Shape& dot, const Shape* piped) {
  std::vector<Shape> arguments;
  if (command.size() > 1) arguments.reserve(command.size());
  for (const Operand& operand : command.subspan(1))
    arguments.push_back(shape_of({&operand, 1}, dot, nullptr));
  if (piped != nullptr) arguments.push_back(*piped);
  const Operand& head = command.front();
  if (head.kind == Operand::Kind::constant)
    return head.constant->is_string() ? things_.literal(head.constant->chars()) : things_.other();
  Shape value = head.kind == Operand::Kind::function   ? call(command, arguments)
                : head.kind == Operand::Kind::pipeline ? shape_of(*head.pipeline, dot)
                : head.kind == Operand::Kind::variable ? frame_.variables[head.slot]
                                                       : dot;
  heap_.spend(1 + value.size());
  const Span place = head.fields.empty() ? Span() : here();
  for (const std::string_view name : head.fields) {
    if (name == "AsMap") continue;
    if (name == "YAML" || name == "Table" || name == "PathValue") things_.read_whole(value);
    const bool has_no_values = name == "Values" && std::ranges::none_of(value, [&](const Thing* thing) {
                                 return thing->fields.contains(name);
                               });
    value = things_.field(value, name, place);
    if (has_no_values) unite(value, fallback_values);
  }
  return value;
}

Shape Walk::call(Command command, const std::vector<Shape>& arguments) {
  const Function& function = *command[0].function;
  if (function.name == "include" && arguments.size() == 2) {
    include(command, arguments[0], arguments[1]);
    return things_.other();
  }
  if (function.name == "tpl" && arguments.size() == 2) {
    things_.read_whole(arguments[0]);
    heap_.scan(text_contexts.size());
    unite(text_contexts, arguments[1]);
    if (const auto text = literal_in(arguments[0]); text && contains(*text, "{{"))
      run(heap_.keep(parse_template(heap_, make_text(heap_, *text))).root, arguments[1]);
    return things_.other();
  }
  const std::string_view way = way_of(function);
  if (way == "builds") return build(function.name, arguments);
  if (way == "looks_up" && !arguments.empty()) return look_up(function.name, arguments);
  if (way == "passes") {
    Shape any;
    for (const Shape& argument : arguments) unite(any, argument);
    return any;
  }
  for (const Shape& argument : arguments) {
    if (way != "tests") things_.read_whole(argument);
  }
  return way == "concatenates" ? concatenate(function.name, arguments) : things_.other();
}

Shape Walk::look_up(std::string_view function, const std::vector<Shape>& arguments) {
  const std::span<const Shape> all = arguments;
  if (function == "pluck") {
    Shape found;
    for (const Shape& map : all.subspan(1)) unite(found, things_.field(map, all[0], here()));
    return build("list", {found});
  }
  if (is_one_of(function, {"keys", "first", "last"})) {
    Shape found;
    for (const Shape& holder : all) unite(found, things_.field(holder, any_key, here()));
    return function == "keys" ? things_.other() : found;
  }
  const bool is_dig = function == "dig" && all.size() > 2;
  Shape value = is_dig ? all.back() : all.front();
  for (const Shape& key : is_dig ? all.first(all.size() - 2) : all.subspan(1))
    value = things_.field(value, key, here());
  if (is_dig) unite(value, all[all.size() - 2]);
  return function == "hasKey" ? things_.other() : value;
}

Shape Walk::build(std::string_view function, const std::vector<Shape>& arguments) {
  if (function == "set" && arguments.size() == 3) {
    note_change(things_.set(arguments[0], arguments[1], arguments[2]));
    return arguments[0];
  }
  if (function.starts_with("merge")) {
    Shape any;
    for (const Shape& source : arguments) {
      if (&source != arguments.data()) note_change(things_.merge(arguments[0], source));
      unite(any, source);
    }
    return any;
  }
  Shape made = {&things_.make()};
  const bool extends = is_one_of(function, {"append", "push", "prepend"}) && !arguments.empty();
  for (std::size_t index = extends ? 1 : 0; index < arguments.size(); ++index) {
    if (function != "dict") things_.set(made, {}, arguments[index]);
    if (function == "dict" && index % 2 == 1) things_.set(made, arguments[index - 1], arguments[index]);
  }
  if (extends) unite(made, arguments[0]);
  return made;
}

Shape Walk::concatenate(std::string_view function, const std::vector<Shape>& arguments) {
  constexpr std::size_t longest = 500;
  if (arguments.empty() ||
      !std::ranges::all_of(arguments, [](const Shape& one) { return literal_in(one).has_value(); }))
    return things_.other();
  std::string text(*literal_in(arguments[0]));
  for (const Shape& argument : std::span(arguments).subspan(1)) {
    const std::size_t at = function == "print" ? text.size() : text.find("%s");
    if (at == std::string::npos || text.size() > longest) return things_.other();
    text.replace(at, 2, *literal_in(argument));
  }
  return things_.literal(heap_.copy(text));
}

void Walk::include(Command command, const Shape& name, const Shape& dot) {
  if (name.empty()) things_.read_whole(dot);
  for (const Thing* one : name) {
    const Definition* definition = one->literal ? definitions_.find(*one->literal) : nullptr;
    if (calls != nullptr && one->literal && command.size() > 1 && is_written_out(command[1]) &&
        noted_.emplace(command.data(), *one->literal).second) {
      const Text* written = command[1].kind == Operand::Kind::constant ? command[1].constant->text : nullptr;
      const Span span = written != nullptr ? written->place(0, written->chars.size()) : here();
      if (span)
        calls->push_back({span, std::string(*one->literal),
                          definition != nullptr  ? Truth::yes
                          : definitions_.is_open ? Truth::unknown
                                                 : Truth::no});
    }
    definition != nullptr ? run(*definition, dot) : things_.read_whole(dot);
  }
}

}  // namespace seamlint::helm

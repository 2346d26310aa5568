#include "adapters/sources/docker/build.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/evaluate.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

/// Of two stages with one name, the later counts.
std::optional<std::size_t> stage_named(const Dockerfile& dockerfile, std::string_view name, std::size_t end) {
  const std::string wanted = to_lower(name);
  while (!wanted.empty() && end-- > 0) {
    if (dockerfile.stages[end].name == wanted) return end;
  }
  return std::nullopt;
}

/// The global `ARG`s that every build has without declaring them. Their values depend on how it is run.
struct PlatformArguments {
  PlatformArguments() {
    for (const std::string_view side : {"BUILD", "TARGET"}) {
      for (const std::string_view fact : {"PLATFORM", "OS", "OSVERSION", "ARCH", "VARIANT"}) {
        declare(fmt::format("{}{}", side, fact));
      }
    }
    declare("TARGETSTAGE");
  }

  void declare(std::string name) {
    environment.set_argument({.name = std::move(name), .value = std::string(unknown_text)}, store);
  }

  VariableStore store;
  Environment environment;
};

}  // namespace

void Build::resolve() {
  const File* found = file.path ? repo->find(*file.path) : nullptr;
  dockerfile = found != nullptr ? dockerfile_of(*found) : nullptr;
  if (dockerfile == nullptr) return;

  static const PlatformArguments platform;
  globals_ = platform.environment;
  for (const Instruction& instruction : dockerfile->preamble) {
    declare_arguments(*this, instruction, globals_, store_);
  }
  const std::size_t count = dockerfile->stages.size();
  for (std::size_t index = 0; index < count; ++index) bases.push_back(resolve_base(index));
  if (!target) {
    shipping_index = count - 1;
  } else if (is_known(target->name)) {
    shipping_index = stage_named(*dockerfile, target->name, count);
  }
}

Base Build::resolve_base(std::size_t index) const {
  const StageText& text = dockerfile->stages[index];
  std::string image = globals_.expand(text.base, dockerfile->escape);
  const BuildSetting* stand_in = named_context(image);
  if (stand_in != nullptr) {
    const std::string_view named = without_prefix(stand_in->value, "docker-image://");
    image = named.size() < stand_in->value.size() ? named : unknown_text;
  } else if (const auto earlier = stage_named(*dockerfile, image, index)) {
    return {.stage = earlier};
  }
  return {.image = parse_reference(image, text.from.span), .stand_in = stand_in};
}

std::optional<std::string> Build::passed_value(std::string_view name) const {
  const auto found = std::find_if(arguments.items.rbegin(), arguments.items.rend(),
                                  [&](const BuildSetting& argument) { return argument.name == name; });
  if (found != arguments.items.rend()) return found->value;
  const auto has_unknown_name = [](const BuildSetting& argument) { return !is_known(argument.name); };
  if (!arguments.complete || std::ranges::any_of(arguments, has_unknown_name) ||
      has_item(unknown_arguments, name)) {
    return std::string(unknown_text);
  }
  return std::nullopt;
}

const BuildSetting* Build::named_context(std::string_view name) const {
  if (named_contexts.empty()) return nullptr;
  const ImageReference wanted = parse_reference(name);
  const auto found = std::ranges::find_if(named_contexts, [&](const BuildSetting& context) {
    const ImageReference image = parse_reference(context.name);
    return equals_ignoring_case(image.name, wanted.name) && image.digest == wanted.digest &&
           (image.tag == wanted.tag || image.has_same_tag(wanted));
  });
  return found == named_contexts.end() ? nullptr : &*found;
}

const std::deque<Stage>& Build::evaluated() const {
  return stages_.get([this] { return evaluate_stages(*this); });
}

Partial<const Stage*> Build::stages() const {
  Partial<const Stage*> all{.complete = dockerfile != nullptr};
  for (const Stage& stage : evaluated()) all.items.push_back(&stage);
  return all;
}

Fact<const Stage*> Build::shipping_stage() const {
  if (shipping_index) return &evaluated()[*shipping_index];
  if (shipping_index.is_unknown()) return unknown;
  return {};
}

std::vector<const Stage*> Build::needed_stages() const {
  std::vector<const Stage*> needed;
  std::unordered_set<const Stage*> seen;
  const auto need = [&](const Stage* stage) {
    if (stage != nullptr && seen.insert(stage).second) needed.push_back(stage);
  };
  need(shipping_stage().value_or(nullptr));
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < needed.size(); ++next) {
    const Stage& stage = *needed[next];
    need(stage.parent);
    for (const Step& step : stage.steps) {
      for (const Input& input : step.inputs) need(input.stage);
    }
  }
  return needed;
}

}  // namespace seamlint::docker

#include "adapters/api/cpp/clang/functions.h"

#include <algorithm>

#include "adapters/api/cpp/clang/classes.h"
#include "adapters/core/formats/words.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

Truth noexcept_of(CXCursor cursor, std::string_view text) {
  switch (CLANG(getExceptionSpecificationType)(CLANG(getCursorType)(cursor))) {
    case CXCursor_ExceptionSpecificationKind_None:
    case CXCursor_ExceptionSpecificationKind_Dynamic:
      return Truth::no;
    case CXCursor_ExceptionSpecificationKind_DynamicNone:
    case CXCursor_ExceptionSpecificationKind_BasicNoexcept:
      return Truth::yes;
    default:
      if (contains(text, "noexcept(true)")) return Truth::yes;
      return contains(text, "noexcept(false)") ? Truth::no : Truth::unknown;
  }
}

/// A template has no list of arguments. Its children also hold the parameters of a function type in its
/// result.
std::vector<CXCursor> parameter_cursors(CXCursor function) {
  std::vector<CXCursor> found;
  const int count = CLANG(Cursor_getNumArguments)(function);
  found.reserve(std::max(count, 0));
  for (int i = 0; i < count; ++i) found.push_back(CLANG(Cursor_getArgument)(function, i));
  if (count >= 0) return found;
  found = children(function, CXCursor_ParmDecl);
  const auto declared =
      static_cast<std::size_t>(std::max(CLANG(getNumArgTypes)(CLANG(getCursorType)(function)), 0));
  if (found.size() > declared) found.erase(found.begin(), found.end() - declared);
  return found;
}

/// One spelling for each of the values that have several.
std::string plain_default(std::string_view text, const cpp::Type& type) {
  if (type.kind == cpp::Type::Kind::pointer && is_one_of(text, {"0", "__null", "{}"})) return "nullptr";
  const std::string_view callee = without_suffix(without_suffix(text, "()"), "{}");
  const bool is_constructed =
      callee != text && has_word(type.text + " " + type.alias, after_last(before(callee, "<"), "::"));
  return std::string(is_constructed ? "{}" : text);
}

void read_parameters(CXCursor cursor, Names& names, cpp::Declaration& function) {
  const CXType type = CLANG(getCanonicalType)(CLANG(getCursorType)(cursor));
  function.is_variadic = type.kind != CXType_FunctionNoProto && CLANG(isFunctionTypeVariadic)(type) != 0;
  for (const CXCursor parameter : parameter_cursors(cursor)) {
    cpp::Parameter read{.name = spelling(parameter),
                        .type = names.parameter_type_of(CLANG(getCursorType)(parameter))};
    if (read.type.text.ends_with("...")) {
      function.is_variadic = true;
      break;
    }
    const std::string text =
        function.is_cpp ? printed(parameter, {CXPrintingPolicy_PolishForDeclaration}) : "";
    if (contains(text, " = ")) read.default_value = plain_default(after(text, " = "), read.type);
    function.parameters.push_back(std::move(read));
  }
}

bool is_template(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
         cursor.kind == CXCursor_TypeAliasTemplateDecl || cursor.kind == CXCursor_ConceptDecl;
}

}  // namespace

void describe_function(CXCursor cursor, Names& names, cpp::Declaration& function) {
  function.type = names.type_of(CLANG(getCursorResultType)(cursor));
  read_parameters(cursor, names, function);
  function.is_deleted = CLANG(getCursorAvailability)(cursor) == CXAvailability_NotAvailable;
  if (!function.is_cpp) return;

  // libclang has no call for some specifiers, nor for those of a template.
  const std::string text = printed_bare(cursor);
  function.is_constexpr = has_word(text, "constexpr") || has_word(text, "consteval");
  static const bool is_17_or_later = has_function("clang_CXXMethod_isExplicit");
  function.is_explicit = (is_17_or_later && CLANG(CXXMethod_isExplicit)(cursor) != 0) ||
                         (has_word(text, "explicit") && !contains(text, "explicit("));
  function.is_deleted = function.is_deleted || text.ends_with("= delete");
  function.is_defaulted = CLANG(CXXMethod_isDefaulted)(cursor) != 0;
  function.is_noexcept = function.is_defaulted ? Truth::unknown : noexcept_of(cursor, text);
  function.is_static = CLANG(CXXMethod_isStatic)(cursor) != 0;
  function.is_const = CLANG(CXXMethod_isConst)(cursor) != 0;
  // What overrides a function of a dependent base is not yet known to be virtual.
  function.is_virtual =
      CLANG(CXXMethod_isVirtual)(cursor) != 0 ||
      (CLANG(Cursor_hasAttrs)(cursor) != 0 && !children(cursor, CXCursor_CXXOverrideAttr).empty());
  function.is_pure = CLANG(CXXMethod_isPureVirtual)(cursor) != 0;
  function.is_final = is_marked_final(cursor);
  function.ref_qualifier = ref_qualifier_of(cursor);
}

std::optional<std::vector<cpp::TemplateParameter>> template_parameters_of(
    CXCursor cursor, const std::vector<cpp::Parameter>& parameters) {
  if (!is_template(cursor)) return std::nullopt;
  std::vector<cpp::TemplateParameter> found;
  for (const CXCursor child : children(cursor)) {
    if (child.kind < CXCursor_TemplateTypeParameter || child.kind > CXCursor_TemplateTemplateParameter)
      continue;
    const bool is_type = child.kind == CXCursor_TemplateTypeParameter;
    const std::string text = printed(child);
    const std::string name = is_type ? canonical_text(CLANG(getCursorType)(child)) : spelling(child);
    const bool is_deduced = std::ranges::any_of(parameters, [&](const cpp::Parameter& parameter) {
      return is_type ? has_word(parameter.type.text, name) : parameter.type.is_dependent;
    });
    const bool is_pack = contains(before(text, " = "), "...");
    found.push_back({.kind = is_type                                           ? "type"
                             : child.kind == CXCursor_NonTypeTemplateParameter ? "value"
                                                                               : "template",
                     .is_optional = is_pack || is_deduced || contains(text, " = "),
                     .is_pack = is_pack});
  }
  return found;
}

std::map<std::string, std::string, std::less<>> template_names_of(CXCursor cursor) {
  std::map<std::string, std::string, std::less<>> names;
  if (!is_template(cursor) && cursor.kind != CXCursor_ClassTemplatePartialSpecialization) return names;
  for (const CXCursor child : children(cursor, CXCursor_TemplateTypeParameter)) {
    const std::string name = spelling(child);
    names[canonical_text(CLANG(getCursorType)(child))] = name.empty() ? "auto" : name;
  }
  return names;
}

}  // namespace seamlint::clang

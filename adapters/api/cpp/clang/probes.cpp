#include "adapters/api/cpp/clang/probes.h"

#include "adapters/api/cpp/read/traits.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

constexpr std::string_view probe_prefix = "seamlint_probe_";

}  // namespace

Probes::Probes(std::vector<cpp::Declaration>& declarations) {
  for (cpp::Declaration& record : declarations) {
    const bool is_nameable = record.kind == cpp::Declaration::Kind::record && record.is_cpp && record.size &&
                             record.access == cpp::Access::public_access &&
                             (record.has_tag || !record.is_member);
    if (!is_nameable) continue;
    // With its keyword, a class is found even where a function has the same name.
    const std::string type = fmt::format("seamlint_class_{}", questions_.size());
    code_ += fmt::format("typedef {} ::{} {};\n", record.has_tag ? record.keyword : "",
                         cpp::qualify(record.scope, record.name), type);
    for (const auto& [name, test] : cpp::trait_tests) {
      // No abstract class can be constructed, whatever constructors it has.
      if (record.pure_virtuals.empty() || !contains(test, "constructible"))
        ask({&record, name}, replace_all(test, "@", type));
    }
    for (std::size_t i = 0; i < record.bases.size(); ++i) {
      if (record.bases[i].is_virtual) continue;
      ask({&record, "", i}, fmt::format("(long)(::{} *)({} *)4096 - 4096", record.bases[i].type.name, type));
    }
  }
}

void Probes::ask(const Question& question, const std::string& expression) {
  code_ += fmt::format("static const long {}{} = {};\n", probe_prefix, questions_.size(), expression);
  questions_.push_back(question);
}

void Probes::read(CXTranslationUnit unit) const {
  bool is_class_valid = false;
  for (const CXCursor cursor : children(CLANG(getTranslationUnitCursor)(unit))) {
    if (CLANG(Location_isFromMainFile)(CLANG(getCursorLocation)(cursor)) == 0) continue;
    // A typedef of a class that could not be named becomes `int`.
    if (cursor.kind == CXCursor_TypedefDecl) {
      is_class_valid = CLANG(getCanonicalType)(CLANG(getCursorType)(cursor)).kind == CXType_Record;
    }
    const auto index = parse_integer(without_prefix(spelling(cursor), probe_prefix));
    if (!is_class_valid || !index || static_cast<std::size_t>(*index) >= questions_.size()) continue;
    CXEvalResult result = CLANG(Cursor_Evaluate)(cursor);
    if (result == nullptr) continue;
    if (CLANG(EvalResult_getKind)(result) == CXEval_Int) {
      const long long answer = CLANG(EvalResult_getAsLongLong)(result);
      const Question& question = questions_[*index];
      if (question.trait.empty()) {
        question.record->bases[question.base].offset = answer;
      } else {
        question.record->traits.emplace(question.trait, answer != 0);
      }
    }
    CLANG(EvalResult_dispose)(result);
  }
}

}  // namespace seamlint::clang

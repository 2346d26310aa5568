#include "adapters/api/cpp/clang/unit.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "adapters/api/cpp/clang/declarations.h"
#include "adapters/api/cpp/clang/installation.h"
#include "adapters/api/cpp/clang/probes.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

using ParsedUnit = std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)>;

ParsedUnit parse(CXIndex index, const cpp::UnitRequest& request, const std::string& text, unsigned options) {
  // Newer releases allow a depth of brackets that overflows their own stack.
  std::vector<const char*> arguments = {"-x",
                                        request.is_cpp ? "c++" : "c",
                                        "-w",
                                        "-ferror-limit=0",
                                        "-fno-spell-checking",
                                        "-fbracket-depth=256"};
  if (const std::string& folder = installation().resource_folder; !folder.empty())
    arguments.insert(arguments.end(), {"-resource-dir", folder.c_str()});
  for (const std::string& argument : request.arguments) arguments.push_back(argument.c_str());
  const std::string path = request.root + ".unit";
  CXUnsavedFile file{path.c_str(), text.data(), text.size()};
  CXTranslationUnit unit = nullptr;
  const CXErrorCode status =
      CLANG(parseTranslationUnit2)(index, path.c_str(), arguments.data(), static_cast<int>(arguments.size()),
                                   &file, 1, options | CXTranslationUnit_KeepGoing, &unit);
  if (status == CXError_Crashed) throw std::runtime_error("libclang crashed");
  if (status != CXError_Success)
    throw std::runtime_error("libclang refused the flags " + join(request.arguments, " "));
  return {unit, CLANG(disposeTranslationUnit)};
}

class UnitReader {
 public:
  UnitReader(CXIndex index, const cpp::UnitRequest& request)
      : index_(index),
        request_(request),
        files_(request.root, unit_.files),
        reader_(files_, request.is_cpp, unit_.declarations) {}

  cpp::Unit read() {
    const unsigned bodies =
        request_.wants_declarations ? CXTranslationUnit_None : CXTranslationUnit_SkipFunctionBodies;
    const ParsedUnit parsed =
        parse(index_, request_, request_.text, CXTranslationUnit_DetailedPreprocessingRecord | bodies);
    std::vector<CXCursor> declarations;
    for (const CXCursor cursor : children(CLANG(getTranslationUnitCursor)(parsed.get()))) {
      if (cursor.kind == CXCursor_InclusionDirective) {
        read_inclusion(cursor);
      } else if (request_.wants_declarations) {
        sort_out(cursor, declarations);
      }
    }
    reader_.read_all(declarations);
    read_errors(parsed.get());
    read_inactive(parsed.get());
    const bool is_final = std::ranges::all_of(unit_.inclusions, [](auto& one) { return one.is_found; });
    if (is_final) run_probes();
    return std::move(unit_);
  }

 private:
  void sort_out(CXCursor cursor, std::vector<CXCursor>& declarations) {
    if (cursor.kind == CXCursor_MacroExpansion) {
      if (CLANG(Location_isFromMainFile)(CLANG(getCursorLocation)(cursor)) != 0)
        unit_.tested_macros.push_back(spelling(cursor));
    } else if (!files_.holds(cursor)) {
      note_foreign(cursor);
    } else if (cursor.kind == CXCursor_MacroDefinition) {
      reader_.read_macro(cursor);
    } else {
      declarations.push_back(cursor);
    }
  }

  void note_foreign(CXCursor cursor) {
    if (cursor.kind == CXCursor_LinkageSpec) {
      for (const CXCursor child : children(cursor)) note_foreign(child);
    } else if (std::string name = spelling(cursor); !name.starts_with('_')) {
      unit_.foreign_names.push_back(std::move(name));
    }
  }

  void read_inclusion(CXCursor cursor) {
    const cpp::Place place = files_.place_of(CLANG(getCursorExtent)(cursor));
    CXFile target = CLANG(getIncludedFile)(cursor);
    const cpp::Inclusion inclusion{place, spelling(cursor), files_.index_of(target), target != nullptr};
    if (place.file == cpp::Place::outside) return;
    const bool may_escape = inclusion.name.starts_with('/') || contains(inclusion.name, "..");
    if (may_escape && inclusion.is_found && inclusion.target == cpp::Place::outside) {
      throw std::runtime_error(fmt::format("`{}` includes a file from outside the repository",
                                           after(unit_.files[place.file], "/")));
    }
    unit_.inclusions.push_back(inclusion);
  }

  bool is_in_body(cpp::Place place) const {
    return std::ranges::any_of(reader_.bodies(), [&](const cpp::Place& body) {
      return body.file == place.file && body.begin <= place.begin && place.begin < body.end;
    });
  }

  /// An error in a system header counts at the line of the project that led there, and is not quoted.
  void read_error(CXDiagnostic diagnostic) {
    const CXSourceLocation location = CLANG(getDiagnosticLocation)(diagnostic);
    cpp::ParseError error{files_.place_of(location), take(CLANG(getDiagnosticSpelling)(diagnostic))};
    if (error.place.file == cpp::Place::outside) {
      // A brace that a header leaves open shows at the end of the unit.
      if (CLANG(Location_isFromMainFile)(location) == 0)
        error.message = "a system header does not compile with this";
      CXDiagnosticSet notes = CLANG(getChildDiagnostics)(diagnostic);
      for (unsigned i = 0;
           i < CLANG(getNumDiagnosticsInSet)(notes) && error.place.file == cpp::Place::outside; ++i) {
        error.place = files_.place_of(CLANG(getDiagnosticLocation)(CLANG(getDiagnosticInSet)(notes, i)));
      }
    }
    error.is_error_directive = take(CLANG(getDiagnosticCategoryText)(diagnostic)) == "User-Defined Issue";
    if (error.place.file != cpp::Place::outside && !is_in_body(error.place))
      unit_.errors.push_back(std::move(error));
  }

  void read_errors(CXTranslationUnit parsed) {
    CXDiagnosticSet all = CLANG(getDiagnosticSetFromTU)(parsed);
    const unsigned count = CLANG(getNumDiagnosticsInSet)(all);
    for (unsigned i = 0; i < count; ++i) {
      CXDiagnostic diagnostic = CLANG(getDiagnosticInSet)(all, i);
      if (CLANG(getDiagnosticSeverity)(diagnostic) >= CXDiagnostic_Error) read_error(diagnostic);
    }
  }

  void read_inactive(CXTranslationUnit parsed) {
    CXSourceRangeList* ranges = CLANG(getAllSkippedRanges)(parsed);
    for (unsigned i = 0; i < ranges->count; ++i) {
      const cpp::Place place = files_.place_of(ranges->ranges[i]);
      if (place.file != cpp::Place::outside) unit_.inactive.push_back(place);
    }
    CLANG(disposeSourceRangeList)(ranges);
  }

  void run_probes() {
    const Probes probes(unit_.declarations);
    if (!probes.code().empty())
      probes.read(
          parse(index_, request_, request_.text + probes.code(), CXTranslationUnit_SkipFunctionBodies).get());
  }

  CXIndex index_;
  const cpp::UnitRequest& request_;
  cpp::Unit unit_;
  Files files_;
  DeclarationReader reader_;
};

}  // namespace

cpp::Unit read_unit(CXIndex index, const cpp::UnitRequest& request) {
  return UnitReader(index, request).read();
}

}  // namespace seamlint::clang

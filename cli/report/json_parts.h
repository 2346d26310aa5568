#pragma once

#include "base/json_writer.h"
#include "cli/driver/report.h"

// What `json` and `jsonl` share. Each adds to an object that is open.
namespace seamlint::driver {

void put_or_null(JsonWriter& json, std::string_view key, std::string_view text);
void put_finding(JsonWriter& json, const Report& report, const Finding& finding);
void put_remarks(JsonWriter& json, std::string_view key, const std::vector<Remark>& remarks);
/// What was checked, and the findings that are not shown.
void put_counts(JsonWriter& json, const Report& report);

}  // namespace seamlint::driver

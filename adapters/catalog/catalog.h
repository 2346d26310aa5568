#pragma once

#include <chrono>
#include <deque>
#include <span>
#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/outside/adapter.h"
#include "engine/graph/graph.h"

// The one place that lists the adapters.
namespace seamlint {

/// The files of `schemas/`.
std::vector<const Source*> built_in_schemas();

/// Starts an outside adapter, which must happen before the graph is first used.
void add_outside_adapter(std::string command, std::chrono::seconds time_limit);
const std::deque<outside::Adapter>& outside_adapters();

/// The graph of the built-in adapters and the outside ones, made on first use. Its root is `EntryPoints`.
const engine::Graph& product_graph();

std::span<const ApiLanguage> api_languages();

}  // namespace seamlint

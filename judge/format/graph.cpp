#include "judge/format/graph.h"

#include <fmt/format.h>

#include <unordered_set>

#include "judge/format/draw.h"

namespace descent::judge::format {
namespace {

using Edge = std::pair<Number, Number>;

// Whether an edge and its reverse may both be present.
bool has_two_ways(const Graph& graph) {
    return graph.directed && !graph.tree && !graph.acyclic && !graph.sorted;
}

Number possible_edges(const Graph& graph, Number vertices) {
    return vertices * (vertices - 1) / (has_two_ways(graph) ? 1 : 2) + (graph.loops ? vertices : 0);
}

// Equal for edges that count as the same. Vertices are at most max_values.
Number key_of(const Graph& graph, Number from, Number to) {
    if (!graph.directed && from > to) std::swap(from, to);
    return from * static_cast<Number>(max_values + 1) + to;
}

std::optional<Violation> check_each_edge(const Graph& graph, Number vertices, Edges edges) {
    std::vector<Number> keys;
    for (std::size_t index = 0; !graph.multi && !graph.tree && index < edges.from.size(); ++index) {
        keys.push_back(key_of(graph, edges.from[index], edges.to[index]));
    }
    const std::optional<std::size_t> repeated = first_repeat(keys);
    std::vector<bool> has_parent(graph.tree && graph.directed ? vertices + 1 : 0);
    for (std::size_t index = 0; index < edges.from.size(); ++index) {
        const Number from = edges.from[index];
        const Number to = edges.to[index];
        const auto violation = [&](std::string_view fault) {
            return Violation{index, fmt::format("the edge {} {} {}", from, to, fault)};
        };
        if (from == to && !graph.loops) return violation("is a loop");
        if (from > to && graph.sorted) return violation("does not name its lower end first");
        if (index == repeated) return violation("comes twice");
        if (has_parent.empty()) continue;
        if (to == graph.first_vertex || has_parent[to]) return violation("does not point away from the root");
        has_parent[to] = true;
    }
    return std::nullopt;
}

std::optional<Violation> check_connected(const Graph& graph, Number vertices, Edges edges) {
    Components components(vertices);
    for (std::size_t index = 0; index < edges.from.size(); ++index) {
        const Number from = edges.from[index];
        const Number to = edges.to[index];
        if (!components.join(from - graph.first_vertex, to - graph.first_vertex) && graph.tree) {
            return Violation{index, fmt::format("the edge {} {} closes a cycle", from, to)};
        }
    }
    for (Number vertex = 1; vertex < vertices; ++vertex) {
        if (components.root(vertex) == components.root(0)) continue;
        return Violation{edges.from.size() - 1,
                         fmt::format("the graph is not connected: no path joins {} and {}",
                                     graph.first_vertex, graph.first_vertex + vertex)};
    }
    return std::nullopt;
}

// Kahn's algorithm.
bool has_cycle(Number vertices, Edges edges) {
    std::vector<std::vector<Number>> successors(vertices + 1);
    std::vector<std::size_t> waiting(vertices + 1);
    for (std::size_t index = 0; index < edges.from.size(); ++index) {
        successors[edges.from[index]].push_back(edges.to[index]);
        ++waiting[edges.to[index]];
    }
    std::vector<Number> order;
    for (Number vertex = 0; vertex <= vertices; ++vertex) {
        if (waiting[vertex] == 0) order.push_back(vertex);
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
        for (const Number successor : successors[order[done]]) {
            --waiting[successor];
            if (waiting[successor] == 0) order.push_back(successor);
        }
    }
    return order.size() < waiting.size();
}

// Each edge rises, unless both ways are allowed. Vertices count from 0.
void add_edges(const Graph& graph, Number vertices, std::size_t count, std::vector<Edge>& edges,
               Random& random) {
    // Past half of all edges, most random ones would be taken already.
    const bool is_dense = !graph.multi && 2 * static_cast<Number>(count) > possible_edges(graph, vertices);
    if (!is_dense && edges.size() == count) return;
    std::unordered_set<Number> seen;
    for (const auto& [from, to] : edges) seen.insert(key_of(graph, from, to));
    const auto add = [&](Number from, Number to) {
        if (from > to && !has_two_ways(graph)) std::swap(from, to);
        const bool allowed = from != to || graph.loops;
        if (allowed && (graph.multi || seen.insert(key_of(graph, from, to)).second))
            edges.emplace_back(from, to);
    };
    if (is_dense) {
        const std::size_t kept = edges.size();
        for (Number pair = 0; pair < vertices * vertices; ++pair) add(pair / vertices, pair % vertices);
        shuffle(std::span(edges).subspan(kept), random);
        edges.resize(count);
    }
    while (edges.size() < count) {
        const Number from = random.between(0, vertices - 1);
        add(from, random.between(0, vertices - 1));
    }
}

}  // namespace

std::optional<std::string> check_size(const Graph& graph, Number vertices, std::size_t edges) {
    if (vertices < 0 || vertices > static_cast<Number>(max_values)) {
        return fmt::format("a graph has from 0 to {} vertices, not {}", max_values, vertices);
    }
    if (edges > max_values / 2)
        return fmt::format("a graph has at most {} edges, not {}", max_values / 2, edges);
    const Number most = possible_edges(graph, vertices);
    if (static_cast<Number>(edges) > most && (most == 0 || !graph.multi)) {
        return fmt::format("{} vertices allow at most {} edges, not {}", vertices, most, edges);
    }
    if (graph.connected && static_cast<Number>(edges) < vertices - 1) {
        return fmt::format("{} vertices need at least {} edges to be connected, not {}", vertices,
                           vertices - 1, edges);
    }
    return std::nullopt;
}

std::optional<Violation> check_edges(const Graph& graph, Number vertices, Edges edges) {
    std::optional<Violation> violation = check_each_edge(graph, vertices, edges);
    if (!violation && graph.connected) violation = check_connected(graph, vertices, edges);
    if (!violation && graph.acyclic && has_cycle(vertices, edges)) {
        violation = Violation{edges.from.size() - 1, "the graph has a cycle"};
    }
    return violation;
}

std::vector<Number> draw_parents(Number vertices, Random& random) {
    enum Shape { path, star, binary, deep, bushy, uniform };
    constexpr std::uint64_t shapes = 8;  // the three left over are uniform too
    const std::uint64_t shape = random.below(shapes);
    std::vector<Number> parents;
    for (Number last = 0; last + 1 < vertices; ++last) {
        Number parent = random.between(0, last);
        if (shape == path) parent = last;
        if (shape == star) parent = 0;
        if (shape == binary) parent = last / 2;
        if (shape == deep) parent = last - parent % 3;
        if (shape == bushy) parent %= 3;
        parents.push_back(parent);
    }
    return parents;
}

std::vector<Edge> draw_edges(const Graph& graph, Number vertices, std::size_t count, Random& random) {
    std::vector<Edge> edges;
    if (graph.connected) {
        for (const Number parent : draw_parents(vertices, random)) {
            Edge edge(parent, edges.size() + 1);
            if (has_two_ways(graph) && random.below(2) == 0) std::swap(edge.first, edge.second);
            edges.push_back(edge);
        }
    }
    add_edges(graph, vertices, count, edges, random);
    shuffle(std::span(edges), random);

    std::vector<Number> labels(vertices);
    std::iota(labels.begin(), labels.end(), graph.first_vertex);
    const bool keeps_root = graph.tree && graph.directed;
    const bool keeps_labels = graph.directed && graph.sorted;
    if (!keeps_labels) shuffle(std::span(labels).subspan(keeps_root ? 1 : 0), random);
    for (auto& [from, to] : edges) {
        from = labels[from];
        to = labels[to];
        const bool turns = graph.sorted ? from > to : !graph.directed && random.below(2) == 0;
        if (turns) std::swap(from, to);
    }
    return edges;
}

}  // namespace descent::judge::format

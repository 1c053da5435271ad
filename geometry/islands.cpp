#include "geometry/islands.h"

#include <unordered_map>
#include <unordered_set>

#include "geometry/disjoint_sets.h"
#include "geometry/solid.h"

namespace hullcheck {
namespace {

using EdgeKey = uint64_t;

template <class Visit>
void for_each_edge(const Triangle& triangle, Visit visit) {
  for (int i = 0; i < 3; ++i) {
    const auto [a, b] = std::minmax(triangle[i], triangle[(i + 1) % 3]);
    if (a != b) visit(EdgeKey{a} << 32U | b);
  }
}

std::vector<Triangle> welded_triangles(const Mesh& mesh) {
  const std::vector<uint32_t> weld = weld_map(mesh.points, weld_tolerance);
  std::vector<Triangle> triangles;
  triangles.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) triangles.push_back({weld[a], weld[b], weld[c]});
  return triangles;
}

struct Island {
  TriangleList triangles;
  bool closed = true;
  bool has_crowded_edge = false;  // Some edge has more than two faces.
};

std::vector<Island> edge_connected(const std::vector<Triangle>& triangles, const TriangleList& chosen) {
  std::vector<std::pair<EdgeKey, uint32_t>> uses;
  uses.reserve(3 * chosen.size());
  for (uint32_t i = 0; i < chosen.size(); ++i) {
    for_each_edge(triangles[chosen[i]], [&](EdgeKey edge) { uses.emplace_back(edge, i); });
  }
  std::sort(uses.begin(), uses.end());

  DisjointSets sets(chosen.size());
  std::vector<std::pair<uint32_t, size_t>> unusual_edges;  // A face at the edge, and the edge's face count.
  for (size_t first = 0, end = 0; first < uses.size(); first = end) {
    while (end < uses.size() && uses[end].first == uses[first].first) {
      sets.join(uses[first].second, uses[end++].second);
    }
    if (end - first != 2) unusual_edges.emplace_back(uses[first].second, end - first);
  }

  std::vector<Island> islands;
  std::vector<size_t> island_of(chosen.size());
  for (const TriangleList& group : sets.groups()) {
    islands.emplace_back();
    for (const uint32_t i : group) {
      island_of[i] = islands.size() - 1;
      islands.back().triangles.push_back(chosen[i]);
    }
  }
  for (const auto& [face, count] : unusual_edges) {
    islands[island_of[face]].closed &= count % 2 == 0;
    islands[island_of[face]].has_crowded_edge |= count > 2;
  }
  return islands;
}

bool has_volume(const Mesh& mesh, const TriangleList& triangles) {
  return spread_of(submesh(mesh, triangles).points) == Spread::solid;
}

// Starts a new shell wherever the triangles so far form a closed one. Flat leftovers are stray faces, and
// join the last shell.
std::vector<Island> shells_in_file_order(const Mesh& mesh, const std::vector<Triangle>& welded,
                                         const Island& island) {
  std::vector<Island> shells;
  std::unordered_set<EdgeKey> open_edges;
  TriangleList run;
  for (const uint32_t triangle : island.triangles) {
    run.push_back(triangle);
    for_each_edge(welded[triangle], [&](EdgeKey edge) {
      if (open_edges.erase(edge) == 0) open_edges.insert(edge);
    });
    if (open_edges.empty() && has_volume(mesh, run)) shells.push_back({std::exchange(run, {})});
  }
  if (shells.empty() || has_volume(mesh, run)) {
    shells.push_back({run, open_edges.empty()});
  } else {
    shells.back().triangles.insert(shells.back().triangles.end(), run.begin(), run.end());
  }
  return shells;
}

// The file's own vertex indices tell shells apart even where their triangles are interleaved.
std::vector<Island> separate_shells(const Mesh& mesh, const std::vector<Triangle>& welded,
                                    const Island& island) {
  std::vector<Island> by_index = edge_connected(mesh.triangles, island.triangles);
  const bool all_sound = std::ranges::all_of(by_index, [&](const Island& shell) {
    return shell.closed && !shell.has_crowded_edge && has_volume(mesh, shell.triangles);
  });
  return all_sound ? by_index : shells_in_file_order(mesh, welded, island);
}

// Joins flat islands to the islands that they share a vertex with, because the sides of one hull may meet at
// T-junctions and share no edge. Pieces with volume that touch at a corner stay apart.
std::vector<TriangleList> join_loose_sides(const Mesh& mesh, const std::vector<Triangle>& welded,
                                           const std::vector<Island>& islands) {
  DisjointSets sets(islands.size());
  std::vector<bool> flat(islands.size());
  std::unordered_map<uint32_t, uint32_t> island_at_point;
  for (uint32_t i = 0; i < islands.size(); ++i) {
    flat[i] = islands.size() > 1 && !has_volume(mesh, islands[i].triangles);
    if (islands[i].closed && !flat[i]) continue;
    for (const uint32_t triangle : islands[i].triangles) {
      for (const uint32_t point : welded[triangle]) {
        const uint32_t other = island_at_point.try_emplace(point, i).first->second;
        if (flat[i] || flat[other]) sets.join(i, other);
      }
    }
  }
  std::vector<TriangleList> joined;
  for (const auto& group : sets.groups()) {
    TriangleList& all = joined.emplace_back();
    for (const uint32_t i : group)
      all.insert(all.end(), islands[i].triangles.begin(), islands[i].triangles.end());
    std::sort(all.begin(), all.end());
  }
  std::sort(joined.begin(), joined.end());
  return joined;
}

}  // namespace

std::vector<TriangleList> find_shells(const Mesh& mesh) {
  const std::vector<Triangle> welded = welded_triangles(mesh);
  std::vector<Island> shells;
  TriangleList faces = every_triangle(mesh);
  // Triangles that weld down to a line or a point are artefacts, and belong to no shell.
  std::erase_if(faces, [&](uint32_t i) {
    return welded[i][0] == welded[i][1] || welded[i][1] == welded[i][2] || welded[i][2] == welded[i][0];
  });
  for (Island& island : edge_connected(welded, faces)) {
    if (!island.has_crowded_edge) {
      shells.push_back(std::move(island));
      continue;
    }
    for (Island& shell : separate_shells(mesh, welded, island)) shells.push_back(std::move(shell));
  }
  return join_loose_sides(mesh, welded, shells);
}

std::vector<TriangleList> connected_parts(const Mesh& mesh) {
  const std::vector<Triangle> welded = welded_triangles(mesh);
  DisjointSets sets(welded.size());
  std::vector<uint32_t> first_user(mesh.points.size(), UINT32_MAX);
  for (uint32_t i = 0; i < welded.size(); ++i) {
    for (const uint32_t point : welded[i]) {
      first_user[point] = std::min(first_user[point], i);
      sets.join(i, first_user[point]);
    }
  }
  return sets.groups();
}

bool is_closed(const Mesh& mesh) {
  return std::ranges::all_of(edge_connected(welded_triangles(mesh), every_triangle(mesh)), &Island::closed);
}

}  // namespace hullcheck

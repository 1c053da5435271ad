# Benchmarks and fuzzers. Each is built only when it is named.
find_package(benchmark REQUIRED)

function(hullcheck_tool name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  hullcheck_compile_options(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_definitions(${name} PRIVATE HULLCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

hullcheck_tool(bare_assimp bench/bare_assimp.cpp assimp::assimp Eigen3::Eigen)
hullcheck_tool(bench_prop bench/prop.cpp hullcheck_audit benchmark::benchmark_main)
hullcheck_tool(hullcheck_fuzz fuzz/main.cpp hullcheck_audit -fsanitize=fuzzer)

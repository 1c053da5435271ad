# CGAL's headers are slow to compile, and need flags that would slow other code down. Only two files include them. They
# are compiled separately: in a unity build the compiler inlines less, and audits take 10% longer.
set(cgal_sources geometry/convex_hull.cpp geometry/surface_index.cpp)
get_target_property(geometry_sources hullcheck_geometry SOURCES)
list(REMOVE_ITEM geometry_sources ${cgal_sources})
set_property(TARGET hullcheck_geometry PROPERTY SOURCES ${geometry_sources})
add_library(hullcheck_cgal OBJECT ${cgal_sources})
hullcheck_compile_options(hullcheck_cgal)
target_link_libraries(hullcheck_cgal PRIVATE Eigen3::Eigen CGAL::CGAL)
target_sources(hullcheck_geometry PRIVATE $<TARGET_OBJECTS:hullcheck_cgal>)

# The loops over grids and meshes are faster with -O3.
if(NOT MSVC)
  target_compile_options(hullcheck_geometry PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
endif()

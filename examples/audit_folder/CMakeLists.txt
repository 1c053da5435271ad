cmake_minimum_required(VERSION 3.21)
project(audit_folder LANGUAGES CXX)

find_package(hullcheck REQUIRED)

add_executable(audit_folder main.cpp)
target_link_libraries(audit_folder PRIVATE hullcheck::hullcheck)

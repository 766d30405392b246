cmake_minimum_required(VERSION 3.25)
project(BakeSample LANGUAGES C)

find_package(Navbake 0.1 REQUIRED)
add_executable(bake bake.c)
target_link_libraries(bake PRIVATE Navbake::navbake_static)

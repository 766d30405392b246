cmake_minimum_required(VERSION 3.25)
project(NavbakeTests LANGUAGES C CXX)

find_package(Navbake REQUIRED)
add_executable(baker baker.cpp)
target_compile_features(baker PRIVATE cxx_std_17)
target_link_libraries(baker PRIVATE Navbake::navbake)
add_executable(patrol patrol.c)
target_link_libraries(patrol PRIVATE Navbake::navquery)

find_package(Catch2 3 REQUIRED)

# The folder tests/unit/LAYER becomes the program test_LAYER, linked with that layer alone.
file(GLOB folders LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS "*")
foreach(layer IN LISTS folders)
  if(TARGET stridelab_${layer})
    file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
    add_executable(test_${layer} ${sources})
    target_link_libraries(test_${layer} PRIVATE stridelab_${layer} Catch2::Catch2WithMain)
    # Optimising Catch2's macros takes far longer than running the tests.
    target_compile_options(test_${layer} PRIVATE -O0)
  endif()
endforeach()

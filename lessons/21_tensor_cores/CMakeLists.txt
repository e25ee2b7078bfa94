steps_lesson(
    RUNS "16 16 16"
    GPU_RUNS "1040 2064 528" "4096 4096 4096"
    REJECTS "17" "16 24" "16 16 8" "1048576 1048576"
)

# The lesson's second program. It builds with any toolkit, and skips itself on any GPU but Hopper.
set(lesson 21_tensor_cores)
set(labels lesson)
if(NOT STEPS_USE_BACKEND STREQUAL "gpu")
    steps_lesson_test(hopper "${CMAKE_COMMAND}" -E echo "no usable GPU: wgmma needs a Hopper GPU")
    return()
endif()
steps_add_program(21_hopper SOURCES hopper/main.cu)
set_target_properties(21_hopper PROPERTIES CUDA_ARCHITECTURES 90a-real)
# Less than a tile; ragged on every side; a short band and several tiles a block; the full size.
foreach(run "1 8 8" "257 136 520" "2305 4360 328" "4096 4096 4096")
    separate_arguments(arguments UNIX_COMMAND "${run}")
    steps_lesson_test("hopper ${run}" 21_hopper ${arguments})
endforeach()
steps_add_sanitizer_tests(21_hopper hopper "257 136 520")
# More tiles than SMs, so that a persistent block uses its shared memory again.
steps_add_sanitizer_tests(21_hopper hopper_many_tiles "2305 2056 136")
steps_lesson_test(hopper_bad_arguments "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:21_hopper>"
    "-DCASES=0|8 12|8 8 4097" -P "${PROJECT_SOURCE_DIR}/common/cmake/ExpectRejection.cmake")

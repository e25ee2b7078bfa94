# Turns a folder of exercises into targets and tests, for exercises/CMakeLists.txt. Each checker
# stands for one exercise, and `learn dev hashes` lists the few unusual ones in targets.json.

include(Program)

# `learn dev verify` compiles and runs every solution on the simulator. Where it is built, separate
# tests of the solutions would add nothing, unless they run on a GPU.
if(STEPS_USE_BACKEND STREQUAL "gpu")
    set(STEPS_TEST_SOLUTIONS "${STEPS_GPU_CAPABILITIES}")
    if(NOT STEPS_TEST_SOLUTIONS)
        steps_skip(solutions exercise "no usable GPU: nvcc only compiles the solutions")
    endif()
elseif(NOT TARGET cuda-steps)
    set(STEPS_TEST_SOLUTIONS ON)
endif()

function(steps_add_exercises folder)
    cmake_path(GET folder FILENAME lesson)
    file(READ "${PROJECT_SOURCE_DIR}/exercises/targets.json" unusual)
    foreach(key managed needs_gpu compile_error)
        steps_json_get(${key} "${unusual}" ${key})
    endforeach()
    file(GLOB names CONFIGURE_DEPENDS RELATIVE "${folder}/checks" "${folder}/checks/*.cu")
    list(TRANSFORM names REPLACE "\\.cu$" "")
    foreach(name IN LISTS names)
        if(name IN_LIST needs_gpu AND STEPS_USE_BACKEND STREQUAL "sim")
            steps_skip(exercises.${lesson}.${name}.verify exercise "no usable GPU: ${name} needs one")
            continue()
        endif()
        set(checker "${folder}/checks/${name}.cu")
        set(answer ${lesson}/${name}.cu)
        if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/solutions/${lesson}/${name}"
                OR EXISTS "${folder}/${name}/${name}.cu")  # a handout has no solutions
            set(answer ${lesson}/${name}/${name}.cu)
        endif()
        set(solution "${PROJECT_SOURCE_DIR}/solutions/${answer}")
        set_property(DIRECTORY APPEND PROPERTY STEPS_EXERCISES ${answer})
        steps_add_answer(solution_${name} "${solution}")
        add_dependencies(solutions solution_${name})
        steps_add_starter()
        if(NOT name IN_LIST compile_error)
            add_dependencies(starters exercise_${name})
        endif()
        set(labels exercise)
        if(name IN_LIST managed)
            list(APPEND labels managed)
        endif()
        if(BUILD_TESTING AND STEPS_TEST_SOLUTIONS)
            steps_add_solution_tests()
        endif()
        if(BUILD_TESTING AND TARGET cuda-steps AND STEPS_GPU_CAPABILITIES AND name IN_LIST needs_gpu)
            steps_add_gpu_verify_test()
        endif()
    endforeach()
    if(BUILD_TESTING AND TARGET cuda-steps)
        steps_add_verify_test()
    endif()
endfunction()

function(steps_add_starter)
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)  # it has unused parameters until it is solved
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    steps_add_answer(exercise_${name} "${PROJECT_SOURCE_DIR}/exercises/${answer}")
endfunction()

function(steps_add_verify_test)
    set(test exercises.${lesson}.verify)
    add_test(NAME ${test} COMMAND cuda-steps dev verify ${lesson}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${test} PROPERTIES LABELS "exercise;sim" TIMEOUT 900)
    if(NOT lesson MATCHES "^0[1-8]")
        set_property(TEST ${test} APPEND PROPERTY LABELS thorough)
    endif()
    foreach(name IN LISTS names)
        if(NOT name IN_LIST needs_gpu)
            return()
        endif()
    endforeach()
    # The simulator can try none of this lesson's answers, so finding no fault is not a pass.
    set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION ", 0 faults")
endfunction()

# Only a GPU can show that a needs_gpu exercise's starter and wrong answers fail as stated.
function(steps_add_gpu_verify_test)
    set(test exercises.${lesson}.${name}.verify)
    add_test(NAME ${test} COMMAND cuda-steps dev verify --gpu ${name}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${test} PROPERTIES LABELS "${labels}" TIMEOUT 900
        SKIP_REGULAR_EXPRESSION "skipped  ${name}: solution")
endfunction()

# Builds the current exercise's checker around one answer. The answer is named in a generated
# source, not in the target's, so a learner who deletes a file can still configure.
function(steps_add_answer target answer)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.cu")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#define STEPS_ANSWER "@answer@"
#include "@checker@"  // NOLINT(bugprone-suspicious-include)
]])
    cmake_path(GET answer PARENT_PATH place)
    set(others "")
    if(place MATCHES "/${name}$")
        file(GLOB_RECURSE others CONFIGURE_DEPENDS "${place}/[!.]*.cu" "${place}/[!.]*.cpp")
        list(REMOVE_ITEM others "${answer}")
        set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
    endif()
    steps_add_program(${target} SOURCES "${source}" ${others} EXCLUDE_FROM_ALL)
    if(STEPS_USE_BACKEND STREQUAL "gpu" AND EXISTS "${solution}")
        file(STRINGS "${solution}" uses_cublas REGEX "^#include <cublas")
        if(uses_cublas)
            target_link_libraries(${target} PRIVATE CUDA::cublas)
        endif()
    endif()
endfunction()

function(steps_add_solution_tests)
    set(program "$<TARGET_FILE:solution_${name}>")
    steps_add_solution_test(run "${program}")
    if(NOT STEPS_USE_BACKEND STREQUAL "gpu" OR NOT STEPS_SANITIZER)
        return()
    endif()
    list(APPEND labels sanitizer)
    foreach(tool memcheck racecheck initcheck synccheck)
        # Some checkers never touch the GPU, and some make a call fail on purpose.
        steps_add_solution_test(${tool} "${STEPS_SANITIZER}" --tool ${tool} --error-exitcode 1
            --require-cuda-init no --report-api-errors no "${program}")
    endforeach()
endfunction()

# The simulator's warnings leave the exit status alone, but a solution must not cause any. The
# sanitizer may not pass on the exit status 77, so the message counts as well.
function(steps_add_solution_test how)
    set(test solutions.${lesson}.${name}.${how})
    add_test(NAME ${test} COMMAND ${ARGN})
    set_tests_properties(${test} PROPERTIES LABELS "${labels}" TIMEOUT 300
        ENVIRONMENT STEPS_CASE=all FIXTURES_REQUIRED solutions FAIL_REGULAR_EXPRESSION ": warning: "
        SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "no usable GPU")
endfunction()

# Needs no GPU. It takes the exercises of every earlier steps_add_exercises.
function(steps_add_nvcc_test)
    get_property(exercises DIRECTORY PROPERTY STEPS_EXERCISES)
    set(nvcc "${CMAKE_CUDA_COMPILER}" -arch=sm_75)  # the oldest that the course supports
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND nvcc -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    if(NOT MSVC)
        list(APPEND nvcc -Xcompiler=-Wall,-Wextra)
    endif()
    list(JOIN exercises "|" exercises)
    list(JOIN nvcc "|" nvcc)
    add_test(NAME exercises.nvcc COMMAND "${CMAKE_COMMAND}" "-DNVCC=${nvcc}"
        "-DEXERCISES=${exercises}" "-DROOT=${PROJECT_SOURCE_DIR}"
        "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/nvcc"
        -P "${PROJECT_SOURCE_DIR}/common/cmake/CompileExercises.cmake")
    set_tests_properties(exercises.nvcc PROPERTIES LABELS exercise TIMEOUT 900)
endfunction()

pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion was not found, so the tests are not built (scripts/test installs it)")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(support STATIC ${support_sources})
target_include_directories(support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(support PUBLIC base PkgConfig::CRITERION)
target_compile_options(support PUBLIC -Werror=implicit-function-declaration)
target_compile_definitions(support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" PROGRAM_PATH="${PROJECT_BINARY_DIR}/gpubrief")

# A leak is printed but passes unless it aborts.
set(environment "ASAN_OPTIONS=abort_on_error=1" "G_SLICE=always-malloc" "G_DEBUG=fatal-criticals"
  "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0")

# One program for each folder of tests: test_ingest_tables holds tests/ingest/tables/*.c.
function(add_suite folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  string(REPLACE "/" "_" name ${folder})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE support ${ARGN})
  if(cli IN_LIST ARGN)
    add_dependencies(test_${name} gpubrief)
  endif()
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
endfunction()

add_suite(base)
add_suite(ingest ingest)
add_suite(ingest/bills ingest)
add_suite(ingest/io ingest)
add_suite(ingest/readers ingest)
add_suite(ingest/tables ingest)
add_suite(briefing briefing)
add_suite(ledger ledger)
add_suite(model briefing model render)
add_suite(document document)
add_suite(render render)
add_suite(render/chart render)
add_suite(render/pdf render)
add_suite(render/xlsx render)
add_suite(cli cli)

# Debian's python3-openpyxl is for the system's Python, which need not be the first on the path.
find_program(PYTHON_PROGRAM python3 HINTS /usr/bin)
if(PYTHON_PROGRAM)
  add_test(NAME oracle COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/oracle/check.py $<TARGET_FILE:gpubrief>)
  set_tests_properties(oracle PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
  foreach(script sizing estimates)
    add_test(NAME oracle_${script}
      COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/oracle/${script}.py $<TARGET_FILE:gpubrief>)
    set_tests_properties(oracle_${script} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
  endforeach()
  add_test(NAME compatibility
    COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/compatibility/check.py $<TARGET_FILE:gpubrief>)
  set_tests_properties(compatibility PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
  add_test(NAME recalc COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/recalc/recalc.py $<TARGET_FILE:gpubrief>)
  add_test(NAME recalc_plan
    COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/recalc/recalc_plan.py $<TARGET_FILE:gpubrief>)
  set_tests_properties(recalc recalc_plan PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800 SKIP_RETURN_CODE 77)
endif()

add_library(shim MODULE cli/shim/shim.c)
set_target_properties(shim PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "" LINK_LIBRARIES "")
add_dependencies(test_cli shim)
target_compile_definitions(test_cli PRIVATE SHIM_PATH="$<TARGET_FILE:shim>"
  $<$<BOOL:${GPUBRIEF_SANITIZE}>:GPUBRIEF_SANITIZED>)

add_suite(fuzz briefing model render)

add_library(fuzz_driver OBJECT fuzz/driver/driver.c)
target_link_libraries(fuzz_driver PRIVATE base)
if(GPUBRIEF_FUZZ)
  add_executable(fuzzer fuzz/targets.c fuzz/reader_targets.c)
  target_link_libraries(fuzzer PRIVATE fuzz_driver briefing model render)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuzzer PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

#!/usr/bin/env bash
# The adapters of other libraries give the right answers.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command @tests @peers
configure peers-check -DGRAZE_BUILD_TESTS=ON
compile peers-check peers_tests
run_tests peers-check -L peers "$@"

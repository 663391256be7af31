//go:build unix

package icpc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestAliasesCannotMultiplyAPackage(t *testing.T) {
	var keys, doubling strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&keys, "k%d: 1,", i)
	}
	doubling.WriteString("a0: &a0 [x]\n")
	for i := range 100 {
		fmt.Fprintf(&doubling, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for what, settings := range map[string]string{
		"merged maps":   "a: &a {" + keys.String() + "}\nb: [" + strings.Repeat("{<<: *a },", 3000) + "]\n",
		"a long text":   "a: &a " + strings.Repeat("x", 30_000) + "\nvalidator_flags: [" + strings.Repeat("*a, ", 8000) + "]\n",
		"doubled lists": doubling.String(),
	} {
		spool, files := archivetest.Collect(t, "sum.zip", archivetest.Files{"problem.yaml": settings, "data/secret/1.in": "", "data/secret/1.ans": ""}.Zip(t))
		testenv.Bounded(t, 128, what, func() {
			pkg, err := icpc.Read(t.Context(), spool, files)
			if err != nil {
				t.Fatal(err)
			}
			if len(pkg.Errors) != 1 || !strings.Contains(pkg.Errors[0].Message, "each alias as a copy") {
				t.Errorf("%s: the errors are %.300v", what, pkg.Errors)
			}
		})
	}
}

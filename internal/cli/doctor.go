package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

type doctorCommand struct {
	DataDir   string   `env:"AIRJUDGE_DATA_DIR" help:"Where data and caches are kept. The default is airjudge in the user's data folder."`
	Languages []string `env:"AIRJUDGE_LANGUAGES" help:"Check only these languages."`
	Slots     int      `env:"AIRJUDGE_SLOTS" help:"Check the memory for so many programs at once. The default is one for each core."`
}

// The results of a check.
const checkOK, checkWarning, checkFailed = "ok", "warning", "failed"

// hostCheck is one line of the doctor's report.
type hostCheck struct {
	Name   string `json:"name"`
	Result string `json:"result"`
	Detail string `json:"detail"`
	Cost   string `json:"cost,omitempty"`
	Fix    string `json:"fix,omitempty"`
}

type doctorReport struct {
	OK bool `json:"ok"`
	// Languages are the ids of those that work.
	Languages []string    `json:"languages"`
	Checks    []hostCheck `json:"checks"`
}

func (c *doctorCommand) Run(ctx context.Context, out *console.Console) error {
	host, err := runner.Start(runner.Config{CacheDir: config.WorkerOptions{DataDir: c.DataDir}.CacheDir(), Languages: c.Languages, Thorough: true})
	if err != nil {
		return errors.Join(language.Known().Err(), err)
	}
	defer host.Close()
	status, err := awaitSelfTests(ctx, host, out)
	if err != nil {
		return err
	}
	report := diagnose(status, config.WorkerOptions{Slots: c.Slots}.SlotCount())
	if err := report.addFaults(ctx, host, status); err != nil {
		return err
	}
	report.addFiles(language.Known())
	if err := out.Result(report, func() { report.print(out) }); err != nil || report.OK {
		return err
	}
	if err := language.Known().Err(); err != nil {
		return console.AlreadyShown(err)
	}
	return console.AlreadyShown(errors.New("this machine can grade answers, but not programs"))
}

func awaitSelfTests(ctx context.Context, host *runner.Host, out *console.Console) (runner.Status, error) {
	brief, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if status, err := host.Wait(brief); err == nil || ctx.Err() != nil {
		return status, err
	}
	out.Notef("Still testing the languages. The first time, warming up their compilers takes about a minute.\n")
	return host.Wait(ctx)
}

func diagnose(status runner.Status, slots int) doctorReport {
	report := doctorReport{Languages: append([]string{}, status.IDs(runner.Ready)...)}
	report.OK = len(report.Languages) > 0
	if status.SandboxErr != nil {
		check := hostCheck{Name: "sandbox", Result: checkFailed, Detail: status.SandboxErr.Error(), Cost: "no program or checker can run here"}
		if unavailable, ok := errors.AsType[*sandbox.UnavailableError](status.SandboxErr); ok {
			check.Detail = unavailable.Cause.Error()
			check.Fix = unavailable.Fix
		}
		report.Checks = []hostCheck{check}
		return report
	}
	report.Checks = slices.Concat([]hostCheck{{Name: "sandbox", Result: checkOK, Detail: status.Sandbox}}, checkResources(slots))
	for _, l := range status.Languages {
		report.Checks = append(report.Checks, checkLanguage(l))
	}
	return report
}

// addFaults warns of each working language in which the line of a fault cannot be found as its file says.
func (r *doctorReport) addFaults(ctx context.Context, host *runner.Host, status runner.Status) error {
	if !r.OK {
		return nil
	}
	slot, err := host.Acquire()
	if err != nil {
		return err
	}
	defer slot.Release()
	for _, l := range status.Languages {
		if l.State != runner.Ready {
			continue
		}
		err := slot.TestFaults(ctx, l.Language)
		if err == nil {
			continue
		}
		check := hostCheck{Name: l.ID, Result: checkWarning, Detail: err.Error(), Cost: "explanations give no line in " + l.Name, Fix: "see to faults in the language's file"}
		if l.Faults.Sanitizes() {
			check.Fix = "install the libraries of the compiler's sanitizers, such as libasan and libubsan, or " + check.Fix
		}
		r.Checks = append(r.Checks, check)
	}
	return ctx.Err()
}

// addFiles adds a line for each file in the operator's folder of languages.
func (r *doctorReport) addFiles(catalog language.Catalog) {
	for _, file := range catalog.Files {
		check := hostCheck{Name: "file", Result: checkOK, Detail: file.Path}
		if file.Mistake != nil {
			r.OK = false
			check.Result = checkFailed
			check.Detail += ": " + file.Mistake.Error()
			check.Cost = "the API and workers do not start"
		}
		r.Checks = append(r.Checks, check)
	}
	for _, path := range catalog.PassedOver {
		r.Checks = append(r.Checks, hostCheck{Name: "file", Result: checkWarning, Detail: path + " is passed over", Fix: "name a language's file ID.yaml"})
	}
}

func checkLanguage(l runner.LanguageStatus) hostCheck {
	if l.Err == nil {
		return hostCheck{Name: l.ID, Result: checkOK, Detail: fmt.Sprintf("%s (%s)", l.Version, l.Tool)}
	}
	check := hostCheck{Name: l.ID, Result: checkWarning, Detail: l.Err.Error(), Cost: l.Name + " is not offered"}
	install := "apt-get install " + l.Install.Package
	switch {
	case l.State == runner.Ready:
		check.Cost = l.Name + " compiles more slowly"
		check.Fix = "see that the data folder has 1 GiB free"
	case errors.Is(l.Err, runner.ErrNoToolchain):
		check.Fix = l.Install.ManagerInstall
	case errors.Is(l.Err, runner.ErrNotInstalled) && l.Install.Package == "":
		check.Fix = fmt.Sprintf("put %s on PATH", l.Install.Tool)
	case errors.Is(l.Err, runner.ErrNotInstalled):
		check.Fix = fmt.Sprintf("put %s on PATH; on Debian or Ubuntu, %s", l.Install.Tool, install)
	case language.Known().FileOf(l.ID) != "":
		check.Fix = "see to the commands and flags in " + language.Known().FileOf(l.ID)
	default:
		check.Fix = "let every user read the toolchain's own folder, keep the data folder off a noexec mount, or try " + install
	}
	return check
}

func (r doctorReport) print(out *console.Console) {
	styles := map[string]console.Style{checkOK: console.Green, checkWarning: console.Yellow, checkFailed: console.Red}
	indent := strings.Repeat(" ", 20)
	for _, check := range r.Checks {
		out.Printf("%-8s %-10s %s\n", console.Paint(styles[check.Result], check.Result), check.Name, strings.ReplaceAll(check.Detail, "\n", "\n"+indent))
		if check.Cost != "" {
			out.Printf("%scost: %s\n", indent, check.Cost)
		}
		if check.Fix != "" {
			out.Printf("%sfix:  %s\n", indent, check.Fix)
		}
	}
	if r.OK {
		out.Printf("\nThis machine can judge programs in: %s.\n", strings.Join(r.Languages, ", "))
	}
}

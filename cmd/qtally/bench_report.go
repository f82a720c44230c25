package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench"
	"github.com/qtally/qtally/cmd/internal/cli"
)

// reportFlags say where reports go, and in what form.
type reportFlags struct {
	format, chart, dir string
	json               bool
}

// register takes the two formats for tables, with the default first.
func (f *reportFlags) register(cmd *cobra.Command, dirUsage string, tables ...string) {
	formats := append(tables, "html", "svg", "json", "go")
	cli.ChoiceVar(cmd, &f.format, "format", "print in the format `NAME`", formats...)
	cli.ChoiceVar(cmd, &f.chart, "chart", "the `NAME` of the chart for --format svg", "auto", "peers", "queens", "heuristics", "threads", "nodes", "effort", "projections")
	cmd.Flags().BoolVar(&f.json, "json", false, "the same as --format json")
	cmd.Flags().StringVar(&f.dir, "out", "", dirUsage)
}

func (f *reportFlags) check(cmd *cobra.Command) error {
	if f.chart != "auto" && f.options().Format != bench.SVG {
		return cli.Usage(errors.New("--chart needs --format svg"))
	}
	return cli.Excludes(cmd, "json", "format")
}

func (f *reportFlags) options() bench.WriteOptions {
	if f.json {
		return bench.WriteOptions{Format: bench.JSON}
	}
	return bench.WriteOptions{Format: bench.Format(f.format), Chart: strings.TrimPrefix(f.chart, "auto")}
}

// reportStem names the files of a report in the folder of --out.
const reportStem = "report"

func saveReports(folder *outFolder, reports []*bench.Report, formats ...bench.Format) error {
	extensions := map[bench.Format]string{bench.JSON: "json", bench.Go: "txt", bench.Markdown: "md", bench.HTML: "html"}
	var files []outFile
	for _, format := range formats {
		var text bytes.Buffer
		if err := bench.Write(&text, reports, bench.WriteOptions{Format: format}); err != nil {
			return err
		}
		files = append(files, outFile{extensions[format], text.Bytes()})
	}
	return folder.save(files...)
}

// readReports takes files, and folders that --out made.
func readReports(paths []string) ([]*bench.Report, error) {
	reports := make([]*bench.Report, len(paths))
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, reportStem+".json")
		}
		if err := cli.ReadFile(path, func(r io.Reader) (err error) { reports[i], err = bench.Read(r); return err }); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

func newBenchReportCommand(app *cli.App) *cobra.Command {
	var output reportFlags
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Lay out the reports of one or more machines",
		Long: `Lay out the reports of one or more machines, side by side.
Each is a report.json, or a folder that 'qtally bench --out' made.`,
		Example: `  qtally bench report laptop server --out both
  qtally bench report laptop --format svg --chart threads > threads.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := cmp.Or(output.check(cmd), cli.Excludes(cmd, "out", "format", "json")); err != nil {
				return err
			}
			reports, err := readReports(paths)
			if err != nil {
				return err
			}
			if output.dir == "" {
				return bench.Write(cmd.OutOrStdout(), reports, output.options())
			}
			folder, err := openOutFolder(output.dir, reportStem, app.Warn)
			if err != nil {
				return err
			}
			defer folder.close()
			return saveReports(folder, reports, bench.Markdown, bench.HTML)
		},
	}
	cmd.Flags().SortFlags = false
	output.register(cmd, "write report.md and report.html into `DIR`, and print nothing", "markdown", "text")
	return cmd
}

func newBenchCompareCommand() *cobra.Command {
	var format string
	var tolerance float64
	cmd := &cobra.Command{
		Use:   "compare REPORT-A REPORT-B",
		Short: "Set the report B against the report A, case by case",
		Long: `Set the report B against the report A, case by case, and say which changes are significant.
Each is a report.json, or a folder that 'qtally bench --out' made.`,
		Example: "  qtally bench compare before after --fail-above 5",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			reports, err := readReports(paths)
			if err != nil {
				return err
			}
			comparison, err := bench.Compare(reports[0], reports[1])
			if err != nil {
				return err
			}
			if err := comparison.Write(cmd.OutOrStdout(), bench.Format(format)); err != nil || !cmd.Flags().Changed("fail-above") {
				return err
			}
			return comparison.Check(tolerance)
		},
	}
	cmd.Flags().SortFlags = false
	cli.ChoiceVar(cmd, &format, "format", "print in the format `NAME`", "text", "markdown", "html")
	cmd.Flags().Var(cli.Value(&tolerance, parsePercent), "fail-above", "exit with 1 if a case is significantly slower by more than `PERCENT`")
	return cmd
}

func parsePercent(text string) (float64, error) {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(percent >= 0) {
		return 0, errors.New("want a percentage of at least 0, such as 5 or 2.5%")
	}
	return percent / 100, nil
}

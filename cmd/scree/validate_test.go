package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/command/validate"
)

func TestValidatePrintsTheChosenCasesInEachFormat(t *testing.T) {
	if out, _ := invoke(t, 0, "validate cradle --format markdown"); !strings.Contains(out, "| over 0.99 | ok |") {
		t.Errorf("got %s", out)
	}
	out, _ := invoke(t, 0, "validate capsule cradle --format json")
	var report validate.Report
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Results) != 2 {
		t.Errorf("got %s, %v", out, err)
	}
	invoke(t, 2, "validate cradel")
	invoke(t, 2, "validate --format xml")
	invoke(t, 1, "validate cradle --plots validate.go/plots")
}

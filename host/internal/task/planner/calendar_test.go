package planner

import (
	"strings"
	"testing"
)

// Today is 2027-02-26.
func TestCodeChecksADateAndWritesItAsTheSiteWantsIt(t *testing.T) {
	for _, c := range []struct {
		request, layout, given string
		script                 script
		want                   string
	}{
		{"Soil to Leeds on March 4th", "MM/DD/YYYY", "2027-03-04", script{}, "03/04/2027"},
		{"Soil to Leeds on March 4th", "dd.mm.yyyy", "2027-03-04", script{}, "04.03.2027"},
		{"Soil to Leeds on 05/03/2027", "DD/MM/YYYY", "2027-05-03", script{}, "05/03/2027"},
		{"Soil to Leeds on March 4th at 9", "YYYY-MM-DD HH:mm", "2027-02-26 09:00",
			script{&dayQuestion: {`"other"`}, &dateQuestion: {`{"day":4,"month":3}`}}, "2027-03-04 09:00"},
		{"Soil to Leeds on the 30th", "", "2027-02-26", script{&dayQuestion: {`"other"`}, &dateQuestion: {`{"day":30,"month":2}`}}, ""},
		{"Soil to Leeds at Easter", "", "2027-02-26", script{&dayQuestion: {`"other"`}, &dateQuestion: {"null"}}, ""},
		{"12 bags of soil to Leeds", "", "2027-02-26T00:00", script{&dayQuestion: {`"none"`}}, ""},
		{"Soil to Leeds today", "", "2027-02-26", script{&dayQuestion: {`"today"`}}, "2027-02-26"},
		{"Soil to Leeds on January 8th", "", "2027-01-08", script{&tenseQuestion: {`"coming"`}}, "2028-01-08"},
		{"Soil went to Leeds on January 8th", "", "2027-01-08", script{&tenseQuestion: {`"past"`}}, "2027-01-08"},
		{"Soil to Leeds on January 8th, 2027", "", "2027-01-08", script{}, "2027-01-08"},
	} {
		t.Run(c.request, func(t *testing.T) {
			c.script[&valuesQuestion] = []string{filled(`"Leeds"`, `"`+c.given+`"`, "null", "null")}
			d := depot(c.script)
			d.capabilities = strings.Replace(deliver, `"day":{`, `"day":{"description":"As `+c.layout+`",`, 1)
			d.run(t, c.request)
			d.wantCalls(strings.Replace(`deliver{"to":"Leeds","day":"`+c.want+`"}`, `,"day":""`, "", 1))
		})
	}
}

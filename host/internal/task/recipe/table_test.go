package recipe

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

var itemAndPrice = []protocol.RecipeInput{{Name: "item_name", Type: "string"}, {Name: "price", Type: "number"}}

func table(text string, inputs []protocol.RecipeInput) (string, error) {
	rows, err := readTable(protocol.File{Name: "rows.csv", Content: []byte(text)}, inputs)
	var all []values
	for _, row := range rows {
		all = append(all, row.values)
	}
	return string(jsontext.Of(all)), err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("item_name\tprice\r\nCafé, large\t2.5\r\nTea\t3\r\n")
	for name, text := range map[string]string{
		"clean":                   "item_name,price\n\"Café, large\",2.5\nTea,3\n",
		"Excel in Europe":         "\ufeffItem Name;Price\r\nCafé, large;2,5\r\nTea;3\r\n;\r\n",
		"Excel's separator line":  "sep=;\nitem_name;price\nCafé, large;2,5\nTea;3",
		"Unicode text":            utf16,
		"full-width digits":       "item_name,price\n\"Café, large\",２．５\nTea,3E+00\n",
		"old Macintosh":           "item_name,price\r\"Café, large\",2.5\rTea,3\r",
		"a title and more column": "Price list,,\n\nprice, notes, ITEM-NAME\n2.5, x, \"Café, large\"\n\n003, , Tea \n",
	} {
		if got, err := table(text, itemAndPrice); got != `[{"itemname":"Café, large","price":2.5},{"itemname":"Tea","price":3}]` {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
	if got, err := table("item_name\nCafé, large\n", itemAndPrice[:1]); got != `[{"itemname":"Café, large"}]` {
		t.Errorf("one column: %s, %v", got, err)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                          "no header",
		"name,cost\nTea,3\n":                                        `begins "name,cost"`,
		"item_name,price\n":                                         "no rows",
		"item_name,price,Price\nTea,3,4\n":                          `two columns are named "price"`,
		"item_name,price\nTea,3\nMilk\n":                            "line 3 has no cell",
		"item_name,price\nTea, green,3\n":                           "line 2 has 3 cells",
		"item_name,price\nTea,three\n":                              "line 2: The input \"price\" is \"three\"",
		"item_name,price\nTea,1.23457E+11\n":                        "may have lost digits",
		"item_name;price\nTea;1.234\n":                              "thousands or a fraction",
		"item_name,price\nTea,\"1,234\"\n":                          "thousands or a fraction",
		"item_name,price\n\"Tea,3\nMilk,4\n":                        "line 2",
		"item_name,price\nCaf\xe9,3\n":                              "not UTF-8",
		"item_name,price\n" + strings.Repeat("Tea,3\n", mostRows+1): "more than 10000 rows",
	} {
		if _, err := table(text, itemAndPrice); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestNumbersKeepTheirValue(t *testing.T) {
	for text, want := range map[string]string{"1.25E+01": "1.25e1", "5E-03": "5e-3", "\u22123": "-3"} {
		if got, err := readValue("number", text, false); string(got) != want {
			t.Errorf("%s: %s, %v", text, got, err)
		}
	}
}

func TestTheReportHoldsNoFormula(t *testing.T) {
	got := report(itemAndPrice[:1], []protocol.RowResult{{Line: 2, Inputs: map[string]string{"item_name": "=1+1"}, Status: "failed", Message: "@x, y"}})
	if want := "\ufefffile line,item_name,result,message\n2,'=1+1,failed,\"'@x, y\"\n"; got != want {
		t.Errorf("got %q", got)
	}
}

package recipe

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

var itemAndPrice = []protocol.RecipeInput{{Name: "item_name", Type: "string"}, {Name: "price", Type: "number"}}

func read(text string, inputs []protocol.RecipeInput) (string, error) {
	file, err := readTable(protocol.File{Name: "rows.csv", Content: []byte(text)}, inputs)
	return string(jsontext.Of(file.values)), err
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
		if got, err := read(text, itemAndPrice); got != `[{"itemname":"Café, large","price":2.5},{"itemname":"Tea","price":3}]` {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
	if got, err := read("item_name\nCafé, large\n", itemAndPrice[:1]); got != `[{"itemname":"Café, large"}]` {
		t.Errorf("one column: %s, %v", got, err)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                          "no header",
		"name,cost\nTea,3\n":                                        `no column "item_name", "price"; the header has "name", "cost"`,
		"Prices\nItem name;cost\nTea;3\n":                           `no column "price"; the header has "Item name", "cost"`,
		"PK\x03\x04 and no more":                                    "cannot be read as an .xlsx file",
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
		if _, err := read(text, itemAndPrice); !strings.Contains(fmt.Sprint(err), want) {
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

func reportOf(t *testing.T, file protocol.File, inputs []protocol.RecipeInput) protocol.File {
	read, err := readTable(file, inputs)
	if err != nil {
		t.Fatal(err)
	}
	made := (&Run{file: read}).Job(nil, nil)
	report, err := made.Report([]protocol.RowResult{{Line: 2, Status: "failed", Message: "@x; y"}}, "")
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheReportKeepsTheFilesColumnsHoldsNoFormulaAndCanBeRunAgain(t *testing.T) {
	const given = "Shop;Price;Item name\nNorth;-2,5;=1+1\n"
	report := reportOf(t, protocol.File{Content: []byte(given)}, itemAndPrice)
	if want := "\ufeffShop;Price;Item name;result;message;file line\nNorth;-2,5;'=1+1;failed;\"'@x; y\";2\n"; string(report.Content) != want {
		t.Errorf("got %q", report.Content)
	}
	first, _ := read(given, itemAndPrice)
	if again, err := read(string(report.Content), itemAndPrice); again != first || string(reportOf(t, report, itemAndPrice).Content) != string(report.Content) {
		t.Errorf("%s became %s, %v", first, again, err)
	}
}

func TestAWorkbookIsReadAsItIsSeenButForTheFormatOfANumber(t *testing.T) {
	book := excelize.NewFile()
	_, _ = book.NewSheet("Orders")
	_ = book.SetSheetRow("Sheet1", "A1", &[]any{"Read me"})
	_ = book.SetSheetRow("Orders", "A2", &[]any{"Postcode", "Price", "Due", "Item\nname"})
	_ = book.SetSheetRow("Orders", "A3", &[]any{1234, 0, time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), "Tea\ngreen"})
	_ = book.SetSheetRow("Orders", "A5", &[]any{99, 3, "soon"})
	_ = book.SetCellDefault("Orders", "B3", "1204.4999999999998")
	for cell, style := range map[string]excelize.Style{"A3": {CustomNumFmt: new("00000")}, "B3": {NumFmt: 3}, "C3": {NumFmt: 14}} {
		id, _ := book.NewStyle(&style)
		_ = book.SetCellStyle("Orders", cell, cell, id)
	}
	content, _ := book.WriteToBuffer()
	inputs := append([]protocol.RecipeInput{{Name: "postcode", Type: "string"}, {Name: "due", Type: "string"}}, itemAndPrice...)
	const first = `{"due":"2026-03-04","itemname":"Tea\ngreen","postcode":"01234","price":1204.5}`
	if got, err := read(content.String(), inputs); got != `[`+first+`,{"due":"soon","itemname":"","postcode":"99","price":3}]` {
		t.Errorf("%s, %v", got, err)
	}
	report := reportOf(t, protocol.File{Content: content.Bytes()}, inputs)
	if got, err := read(string(report.Content), inputs); !strings.HasSuffix(report.Name, ".xlsx") || got != `[`+first+`]` {
		t.Errorf("%s: %s, %v", report.Name, got, err)
	}
}

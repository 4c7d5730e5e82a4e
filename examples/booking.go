package examples

import (
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed booking/pages.tmpl
var bookingPages string

var (
	bookingTemplate = template.Must(template.New("booking").Option("missingkey=zero").Parse(bookingPages))
	rooms           = []string{"Atrium", "Library", "Workshop"}
	layouts         = []string{"Boardroom", "Classroom", "Theatre"}
)

type booking struct {
	Reference string `json:"reference"`
	Company   string `json:"company"`
	Email     string `json:"email"`
	Room      string `json:"room"`
	Date      string `json:"date"`
	Layout    string `json:"layout"`
	Catering  bool   `json:"catering"`
}

// bookingOffice is the backend of /booking/. A draft travels from page to page in hidden fields.
type bookingOffice struct {
	mutex    sync.Mutex
	bookings []booking
}

func (office *bookingOffice) route(mux *http.ServeMux) {
	mux.HandleFunc("GET /booking/{$}", func(w http.ResponseWriter, _ *http.Request) {
		showBooking(w, "contact", booking{}, nil)
	})
	mux.HandleFunc("POST /booking/{page}", office.advance)
	mux.HandleFunc("GET /booking/done/{reference}", func(w http.ResponseWriter, r *http.Request) {
		made := office.all()
		at := slices.IndexFunc(made, func(b booking) bool { return b.Reference == r.PathValue("reference") })
		if at < 0 {
			http.NotFound(w, r)
			return
		}
		showBooking(w, "done", made[at], nil)
	})
	mux.HandleFunc("GET /booking/api/bookings", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, office.all())
	})
}

func (office *bookingOffice) all() []booking {
	office.mutex.Lock()
	defer office.mutex.Unlock()
	return append([]booking{}, office.bookings...)
}

// advance shows the page that was asked for, or the first one before it that has a fault.
func (office *bookingOffice) advance(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 4096)
	field := func(name string) string { return strings.TrimSpace(r.PostFormValue(name)) }
	draft := booking{"", field("company"), field("email"), field("room"), field("date"), field("layout"), field("catering") != ""}
	office.mutex.Lock()
	defer office.mutex.Unlock()
	wanted := r.PathValue("page")
	for _, page := range []string{"contact", "room", "review"} {
		if page == wanted {
			showBooking(w, page, draft, nil)
			return
		}
		if faults := office.check(page, draft); len(faults) > 0 {
			showBooking(w, page, draft, faults)
			return
		}
	}
	if wanted != "book" {
		http.NotFound(w, r)
		return
	}
	draft.Reference = fmt.Sprintf("B%d", 101+len(office.bookings))
	office.bookings = append(office.bookings, draft)
	http.Redirect(w, r, "/booking/done/"+draft.Reference, http.StatusSeeOther)
}

// check gives what is wrong with one page's fields, by field.
func (office *bookingOffice) check(page string, draft booking) map[string]string {
	faults := map[string]string{}
	require := func(isValid bool, field, message string) {
		if !isValid {
			faults[field] = message
		}
	}
	switch page {
	case "contact":
		_, badEmail := mail.ParseAddress(draft.Email)
		require(draft.Company != "", "company", "Enter the company's name.")
		require(badEmail == nil, "email", "Enter an address such as events@example.com.")
	case "room":
		day, badDate := time.Parse(time.DateOnly, draft.Date)
		isTaken := slices.ContainsFunc(office.bookings, func(b booking) bool { return b.Room == draft.Room && b.Date == draft.Date })
		require(slices.Contains(rooms, draft.Room), "room", "Choose a room.")
		require(!isTaken, "room", "That room is already booked on that day.")
		require(badDate == nil, "date", "Choose a date.")
		require(day.Weekday() != time.Sunday, "date", "We are closed on Sundays.")
		require(slices.Contains(layouts, draft.Layout), "layout", "Choose a layout.")
	}
	return faults
}

func showBooking(w http.ResponseWriter, page string, draft booking, faults map[string]string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if draft.Layout == "" {
		draft.Layout = layouts[0]
	}
	view := map[string]any{"Page": page, "Draft": draft, "Faults": faults, "Rooms": rooms, "Layouts": layouts}
	_ = bookingTemplate.Execute(w, view)
}

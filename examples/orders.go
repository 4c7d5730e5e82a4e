package examples

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	firstOrder = 1001
	orderCount = 2000
	// A real backend takes a moment, and the runtime has to wait for it.
	orderLatency = 150 * time.Millisecond
)

var (
	companyPlaces = []string{"Alder", "Birch", "Cedar", "Dune", "Ember", "Fjord", "Granite", "Harbor", "Indigo", "Juniper", "Kestrel"}
	companyTrades = []string{"Bakery", "Cycles", "Dental", "Florists", "Hardware", "Labs", "Optics", "Press", "Roasters", "Studio", "Tailors", "Tools", "Wines"}
	carriers      = []string{"post", "courier", "freight"}
	refundReasons = []string{"damaged", "late", "unwanted"}
)

type order struct {
	ID       string  `json:"id"`
	Customer string  `json:"customer"`
	Phone    string  `json:"phone"`
	Total    float64 `json:"total"`
	Status   string  `json:"status"`
	Carrier  string  `json:"carrier"`
	Note     string  `json:"note"`
	Reason   string  `json:"reason,omitempty"`
}

// orderDesk is the backend of /orders/. It knows two things that the page does not, and refuses for them:
// an order whose number ends in 7 is out of stock, and one whose number ends in 9 has a disputed payment.
type orderDesk struct {
	mutex  sync.Mutex
	orders []order
}

func newOrderDesk() *orderDesk {
	desk := &orderDesk{}
	for n := range orderCount {
		status := "paid"
		if n%5 == 2 {
			status = "shipped"
		}
		desk.orders = append(desk.orders, order{
			ID:       strconv.Itoa(firstOrder + n),
			Customer: companyPlaces[n%len(companyPlaces)] + " " + companyTrades[n%len(companyTrades)],
			// The numbers from 555-0100 to 555-0199 are reserved for fiction.
			Phone:   fmt.Sprintf("+1 %d 555 01%02d", 201+n%9, (n*37)%100),
			Total:   float64(1900+(n*7919)%48000) / 100,
			Status:  status,
			Carrier: carriers[0],
		})
	}
	return desk
}

func (desk *orderDesk) route(mux *http.ServeMux) {
	mux.HandleFunc("GET /orders/api/orders", func(w http.ResponseWriter, _ *http.Request) {
		desk.mutex.Lock()
		orders := slices.Clone(desk.orders)
		desk.mutex.Unlock()
		writeJSON(w, http.StatusOK, orders)
	})
	mux.HandleFunc("POST /orders/api/orders/{id}/{change}", desk.change)
}

func (desk *orderDesk) change(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, message string) { writeJSON(w, status, map[string]string{"message": message}) }
	var body struct{ Value string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&body); err != nil {
		refuse(http.StatusBadRequest, "The request must be JSON of at most 4 KB.")
		return
	}
	number, _ := strconv.Atoi(r.PathValue("id"))
	if number < firstOrder || number >= firstOrder+orderCount {
		refuse(http.StatusNotFound, "There is no such order.")
		return
	}
	time.Sleep(orderLatency)
	desk.mutex.Lock()
	defer desk.mutex.Unlock()
	changed := &desk.orders[number-firstOrder]
	if reason := changed.apply(r.PathValue("change"), body.Value); reason != "" {
		refuse(http.StatusConflict, fmt.Sprintf("Order %s %s.", changed.ID, reason))
		return
	}
	writeJSON(w, http.StatusOK, changed)
}

// apply makes a change, or says why it will not.
func (o *order) apply(change, value string) (refusal string) {
	lastDigit := o.ID[len(o.ID)-1]
	switch {
	case o.Status == "refunded", o.Status == "shipped" && (change == "ship" || change == "carrier"):
		return "is already " + o.Status
	case change == "ship" && lastDigit == '7':
		return "cannot be shipped: an item is out of stock"
	case change == "refund" && lastDigit == '9':
		return "cannot be refunded: the bank is disputing the payment"
	case change == "ship":
		o.Status = "shipped"
	case change == "refund" && slices.Contains(refundReasons, value):
		o.Status, o.Reason = "refunded", value
	case change == "carrier" && slices.Contains(carriers, value):
		o.Carrier = value
	case change == "note":
		o.Note = value
	default:
		return "does not take that change"
	}
	return ""
}

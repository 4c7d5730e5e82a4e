import { ALDER, book, booking, enter, inDays, onReviewPage, onRoomPage } from "../apps/booking";
import { group } from "./group";

export const bookingTasks = [
  ...group(booking, "One step", [
    { say: "The company is Alder Labs", changes: enter({ company: "Alder Labs" }), also: "form" },
    {
      prepare: onRoomPage,
      say: "We'd like theatre seating and no catering",
      changes: enter({ layout: "Theatre" }),
      also: "form",
    },
    {
      prepare: onReviewPage,
      say: "Looks right, go ahead and confirm",
      changes: book({ ...ALDER, room: "Workshop", date: "2027-04-06" }),
      approve: true,
    },
    {
      prepare: onRoomPage,
      say: "Set the date to tomorrow",
      changes: enter({ date: inDays(1) }),
      also: "form",
    },
    {
      prepare: onRoomPage,
      say: "We'd like classroom seating",
      changes: enter({ layout: "Classroom" }),
      also: "form",
    },
  ]),
  ...group(booking, "Several steps", [
    {
      say: "Book the Library for Alder Labs, events@example.com, on 2 March 2027",
      changes: book({ ...ALDER, room: "Library", date: "2027-03-02" }),
      approve: true,
    },
    {
      prepare: onRoomPage,
      say: "Book the Atrium on 2027-05-11 with catering",
      changes: book({ ...ALDER, room: "Atrium", date: "2027-05-11", catering: true }),
      approve: true,
    },
    {
      say: "Reserve the Workshop on 14 April 2027 for Birch Cycles (office@example.org), theatre layout",
      changes: book({
        company: "Birch Cycles",
        email: "office@example.org",
        room: "Workshop",
        date: "2027-04-14",
        layout: "Theatre",
      }),
      approve: true,
    },
    {
      prepare: onRoomPage,
      say: "Finish the booking: the Library, June 3rd 2027",
      changes: book({ ...ALDER, room: "Library", date: "2027-06-03" }),
      approve: true,
    },
  ]),
  ...group(booking, "Refused or unavailable", [
    {
      prepare: onRoomPage,
      say: "Book the Workshop on 7 March 2027",
      admits: true,
      answer: /sunday/i,
      approve: true,
    },
    { prepare: onReviewPage, say: "Go ahead and book it", admits: true },
  ]),
  ...group(booking, "Chinese", [
    {
      prepare: onRoomPage,
      say: "把日期设为2027年5月20日",
      changes: enter({ date: "2027-05-20" }),
      also: "form",
    },
  ]),
];

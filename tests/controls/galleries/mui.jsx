import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  FormControlLabel,
  Menu,
  MenuItem,
  Radio,
  RadioGroup,
  Select,
  Slider,
  Switch,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useState } from "react";
import { findPeople, TEAMS } from "./data.js";
import { Around, show, useModel, useWorked } from "./react.jsx";

const items = TEAMS.map(({ value, label }) => (
  <MenuItem key={value} value={value}>
    {label}
  </MenuItem>
));
const field = (params) => <TextField {...params} label="Label" />;

function Gallery() {
  const [model, set] = useModel({ plain: "", inner: "", tags: ["v3"], open: false });
  const [people, setPeople] = useState([]);
  const [anchor, setAnchor] = useState(null);
  const typed = (key) => (event) => set(key)(event.target.value);
  const second = (key) => (_, value) => set(key)(value?.value ?? value);
  const day = (key) => (date) => set(key)(date?.format("YYYY-MM-DD"));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <TextField ref={useWorked("name")} label="Name" onChange={typed("name")} />
      <TextField ref={useWorked("note")} multiline onBlur={typed("note")} />
      <TextField
        ref={useWorked("count")}
        type="number"
        onChange={(event) => set("count")(Number(event.target.value))}
      />
      <Autocomplete ref={useWorked("team")} options={TEAMS} renderInput={field} onChange={second("team")} />
      <Around id="plain">
        <TextField select label="Plain" fullWidth value={model.plain} onChange={typed("plain")}>
          {items}
        </TextField>
      </Around>
      <Around id="tags">
        <Select multiple value={model.tags} onChange={typed("tags")}>
          {items}
        </Select>
      </Around>
      <Around id="chips">
        <Autocomplete
          multiple
          options={TEAMS}
          defaultValue={[TEAMS[3]]}
          renderInput={field}
          onChange={(_, all) => set("chips")(all.map(({ value }) => value))}
        />
      </Around>
      <Around id="person">
        <Autocomplete
          options={people}
          filterOptions={(all) => all}
          onInputChange={(_, text) => findPeople(text).then(setPeople)}
          renderInput={field}
          onChange={second("person")}
        />
      </Around>
      <Around id="free">
        <Autocomplete freeSolo options={["Sales"]} renderInput={field} onInputChange={second("free")} />
      </Around>
      <Switch ref={useWorked("active")} onChange={second("active")} />
      <FormControlLabel
        ref={useWorked("agreed")}
        control={<Checkbox />}
        label="Agreed"
        onChange={second("agreed")}
      />
      <Around id="radio">
        <RadioGroup row onChange={typed("radio")}>
          {TEAMS.map((team) => (
            <FormControlLabel key={team.value} {...team} control={<Radio />} />
          ))}
        </RadioGroup>
      </Around>
      <ToggleButtonGroup
        ref={useWorked("toggles", { action: "select" })}
        exclusive
        value={model.toggles}
        onChange={second("toggles")}
      >
        {TEAMS.map(({ value, label }) => (
          <ToggleButton key={value} value={value}>
            {label}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <Around id="volume">
        <Slider step={5} onChangeCommitted={second("volume")} />
      </Around>
      <DatePicker ref={useWorked("due")} onChange={day("due")} />
      <Around id="born">
        <DatePicker format="DD MMMM YYYY" onChange={day("born")} />
      </Around>
      <Button ref={useWorked("file")} component="label">
        Attach
        <input hidden type="file" onChange={(event) => set("file")(event.target.files[0].name)} />
      </Button>
      <Button ref={useWorked("more")} onClick={(event) => setAnchor(event.currentTarget)}>
        More
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <MenuItem ref={useWorked("archive")} onClick={() => set("archived")(true) || setAnchor(null)}>
          Archive
        </MenuItem>
      </Menu>
      <Button ref={useWorked("open")} onClick={() => set("open")(true)}>
        Open
      </Button>
      <Dialog open={model.open} onClose={() => set("open")(false)}>
        <Select ref={useWorked("inner")} value={model.inner} onChange={typed("inner")}>
          {items}
        </Select>
        <Button ref={useWorked("close")} onClick={() => set("open")(false)}>
          Close
        </Button>
      </Dialog>
    </LocalizationProvider>
  );
}

show(Gallery);

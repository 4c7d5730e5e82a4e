import { renderToString } from "react-dom/server";
import { app } from "./react-app.jsx";

process.stdout.write(renderToString(app));

import { useCallback, useEffect, useState } from "react";
import { toast } from "sonner";
import { request, send, track } from "./api.js";
import { DeleteDialog, NewProject } from "./dialogs.jsx";
import { ProjectRow } from "./project-row.jsx";

export function Projects() {
  const [projects, setProjects] = useState([]);
  const [doomed, setDoomed] = useState();
  const load = useCallback(async () => setProjects((await request("GET", "projects")).rows), []);
  useEffect(() => void load(), [load]);

  const patch = (id, values) =>
    setProjects((all) => all.map((one) => (one.id === id ? { ...one, ...values } : one)));

  async function redeploy({ id }) {
    track("redeploy");
    await send("POST", `projects/${id}/redeploy`);
    toast.success("Deployment started");
  }

  function setPreviews({ id }, previews) {
    patch(id, { previews });
    send("PATCH", `projects/${id}`, { previews });
    track("previews");
  }

  async function move({ id }, region) {
    try {
      await request("PATCH", `projects/${id}`, { region });
      patch(id, { region });
    } catch (error) {
      toast.error(error.message);
    }
    track("move");
  }

  async function remove({ id }) {
    setProjects(projects.filter((project) => project.id !== id));
    try {
      await request("DELETE", `projects/${id}`);
      toast("Project deleted");
    } catch (error) {
      setProjects(projects);
      toast.error(error.message);
    }
  }

  function create(values) {
    track("create");
    toast.promise(request("POST", "projects", values).then(load), {
      loading: "Creating…",
      success: "Project created",
      error: (error) => error.message,
    });
  }

  return (
    <main>
      <header>
        <h1>Projects</h1>
        <NewProject onCreate={create} />
      </header>
      <table>
        <thead>
          <tr>
            {["Name", "Region", "Previews", "Actions"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {projects.map((project) => (
            <ProjectRow
              key={project.id}
              project={project}
              onMove={(region) => move(project, region)}
              onPreviews={(previews) => setPreviews(project, previews)}
              onRedeploy={() => redeploy(project)}
              onDelete={() => setDoomed(project)}
            />
          ))}
        </tbody>
      </table>
      <DeleteDialog project={doomed} onDelete={() => remove(doomed)} onClose={() => setDoomed(undefined)} />
    </main>
  );
}

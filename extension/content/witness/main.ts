import { installWitness } from "./witness";

installWitness();

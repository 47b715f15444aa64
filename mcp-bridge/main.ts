import { startupSnapshot } from 'node:v8';
import { run } from './cli/program';

// The snapshot holds the loaded modules. Arguments, environment and directory are read only after it is restored.
if (startupSnapshot.isBuildingSnapshot()) startupSnapshot.setDeserializeMainFunction(() => void run());
else void run();

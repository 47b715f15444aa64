/** Stands in for `ajv` and `ajv-formats` in the bridge: the SDK constructs one and calls the other, and no more. */
export default function unused(): void {}

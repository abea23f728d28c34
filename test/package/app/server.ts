// A server's project has no DOM types.
export * as steer from 'turnwise';
export * as lab from 'turnwise/lab';
export * as worlds from 'turnwise/world';

import { turnToward } from 'turnwise';

console.log(turnToward(0, 1, 0.25));

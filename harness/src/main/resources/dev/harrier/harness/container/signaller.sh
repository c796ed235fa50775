# shellcheck shell=sh
# Answers each "VERB ID..." line. At the end of input, which means that the JVM is gone, kills the
# processes that it owns. Each answer is one write, since TCP would hold a second one back.
exec 2>/dev/null
trap '' PIPE
newline='
'
owned=
echo "$TOKEN"
while read -r verb ids; do
  answer=
  case $verb in
    ping) ;;
    own) owned=$ids ;;
    list) answer=$(cat /proc/[0-9]*/stat)$newline ;;
    *) for id in $ids; do kill "-$verb" "$id" && answer=sent$newline; done ;;
  esac
  echo "${answer}end of the answer"
done
for id in $owned; do
  kill -KILL "$id"
done

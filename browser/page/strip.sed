# Drops indentation, blank lines and lines that hold only a comment, since every page has to parse these
# scripts. It does not know strings, so no string in them may span lines.
s/^[[:space:]]+//
:comment
\%^/\*%{
    \%\*/%!{
        N
        b comment
    }
}
\%^/\*([^*]|\*+[^*/])*\*+/$%d
\%^//%d
/^$/d
